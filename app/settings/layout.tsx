import type { ReactNode } from "react";
import { SettingsHeader } from "@/components/access/settings-header";
import { PageMain } from "@/components/shell/page";

export default function SettingsLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <SettingsHeader />
      <PageMain>
        <div className="flex w-full max-w-5xl flex-col gap-8 p-5">{children}</div>
      </PageMain>
    </>
  );
}
