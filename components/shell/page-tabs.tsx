"use client";

import Link from "next/link";
import { useSelectedLayoutSegment } from "next/navigation";

interface PageTabsProps {
  label: string;
  base: string;
  /** `covers` is another segment whose pages belong to the tab. */
  tabs: { segment: string | null; label: string; covers?: string }[];
}

/** Follows the title in a layout's `PageHeader`. */
export function PageTabs({ label, base, tabs }: PageTabsProps) {
  const current = useSelectedLayoutSegment();
  const links = tabs.map(({ segment, label, covers }) => ({
    label,
    href: segment ? `${base}/${segment}` : base,
    isCurrent: [segment, covers].includes(current),
  }));
  return <TabLinks label={label} tabs={links} />;
}

interface TabLinksProps {
  label: string;
  tabs: { label: string; href: string; isCurrent: boolean }[];
}

export function TabLinks({ label, tabs }: TabLinksProps) {
  return (
    <nav aria-label={label} className="ml-5 flex shrink-0 gap-6 self-stretch pr-4">
      {tabs.map(({ label, href, isCurrent }) => (
        <Link
          key={label}
          href={href}
          aria-current={isCurrent ? "page" : undefined}
          className="-mb-px flex items-center border-transparent border-b-2 font-medium text-muted-foreground transition-colors hover:text-foreground aria-[current]:border-b-accent aria-[current]:text-foreground"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
