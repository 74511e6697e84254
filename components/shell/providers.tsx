"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { ThemeProvider } from "next-themes";
import { NuqsAdapter } from "nuqs/adapters/next/app";
import { Tooltip } from "radix-ui";
import { type ReactNode, useState } from "react";
import { Toaster } from "sonner";
import { type Person, PersonContext } from "@/components/access/person";
import { useSignInWhenRefused } from "@/components/access/use-sign-in-when-refused";
import { createQueryClient } from "@/components/data/query-client";

const TOAST_STYLE = {
  background: "var(--color-surface)",
  borderColor: "var(--color-border-strong)",
  color: "var(--color-foreground)",
  fontFamily: "var(--font-sans)",
  overflowWrap: "anywhere",
} as const;

// The theme's script matters only in the server's HTML. React warns when the browser renders one.
const THEME_SCRIPT = typeof window === "undefined" ? {} : { type: "text/plain" };

interface ProvidersProps {
  nonce?: string;
  person: Person;
  children: ReactNode;
}

export function Providers({ nonce, person, children }: ProvidersProps) {
  const [client] = useState(createQueryClient);
  useSignInWhenRefused(client);
  return (
    <ThemeProvider
      attribute="class"
      disableTransitionOnChange
      nonce={nonce}
      scriptProps={THEME_SCRIPT}
    >
      <NuqsAdapter>
        <QueryClientProvider client={client}>
          <Tooltip.Provider delayDuration={400} disableHoverableContent>
            <PersonContext value={person}>{children}</PersonContext>
          </Tooltip.Provider>
          <Toaster
            position="bottom-center"
            toastOptions={{ style: TOAST_STYLE, descriptionClassName: "text-muted-foreground!" }}
          />
        </QueryClientProvider>
      </NuqsAdapter>
    </ThemeProvider>
  );
}
