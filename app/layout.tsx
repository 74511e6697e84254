import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { Rail } from "@/components/shell/rail";

export const metadata: Metadata = {
  title: { default: "Steelyard", template: "%s · Steelyard" },
  description: "Traces, evaluators and composite scores for LLM applications.",
};

// Every page reads its state from the URL, so none can be rendered at build time.
export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    // The theme's class is set before React starts, so that the page never flashes.
    <html lang="en" suppressHydrationWarning>
      <body className="flex h-dvh">
        <Providers>
          <Rail />
          <div className="flex min-w-0 flex-1 flex-col">{children}</div>
        </Providers>
      </body>
    </html>
  );
}
