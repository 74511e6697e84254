import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { PreparingBanner } from "@/components/shell/preparing-banner";
import { Providers } from "@/components/shell/providers";
import { Rail } from "@/components/shell/rail";
import { Sections } from "@/components/shell/section";
import { nonceOf } from "@/lib/host/server/content-policy";
import { roleOf } from "@/lib/platform/access/caller";
import { currentCaller, currentMember } from "@/lib/platform/access/protection";

export const metadata: Metadata = {
  title: { default: "Steelyard", template: "%s · Steelyard" },
  description: "Traces, evaluators and composite scores for LLM applications.",
};

// Every page reads its state from the URL, so none can be rendered at build time.
export const dynamic = "force-dynamic";

// Zod would otherwise try `eval`, which the content security policy forbids and reports.
const NO_EVAL = "globalThis.__zod_globalConfig = { jitless: true }";

export default async function RootLayout({ children }: { children: ReactNode }) {
  const nonce = nonceOf((await headers()).get("content-security-policy"));
  const role = roleOf(currentCaller());
  const signedIn = currentMember();
  const member = signedIn && { id: signedIn.id, name: signedIn.name, email: signedIn.email };
  return (
    // The theme's class is set before React starts, so that the page never flashes.
    <html lang="en" suppressHydrationWarning>
      <head>
        <script nonce={nonce} suppressHydrationWarning>
          {NO_EVAL}
        </script>
      </head>
      <body className="flex h-dvh">
        <Providers nonce={nonce} person={{ role, member }}>
          <Sections>
            {role && <Rail />}
            <div className="flex min-w-0 flex-1 flex-col">
              <PreparingBanner />
              {children}
            </div>
          </Sections>
        </Providers>
      </body>
    </html>
  );
}
