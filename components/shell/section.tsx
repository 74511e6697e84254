"use client";

import { usePathname } from "next/navigation";
import { createContext, type ReactNode, use, useLayoutEffect, useState } from "react";

const Claimed = createContext<[string | undefined, (href?: string) => void]>([undefined, () => {}]);

export const Sections = ({ children }: { children: ReactNode }) => (
  <Claimed value={useState<string>()}>{children}</Claimed>
);

/** For pages that belong to another section than their address says, as an experiment's do. */
export function InSection({ href }: { href: string }) {
  const [, claim] = use(Claimed);
  useLayoutEffect(() => {
    claim(href);
    return () => claim();
  }, [claim, href]);
  return null;
}

/** A path in the section that the page belongs to. */
export function useSectionPath(): string {
  const pathname = usePathname();
  return use(Claimed)[0] ?? pathname;
}
