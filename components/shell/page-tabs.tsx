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
  return (
    <nav aria-label={label} className="ml-5 flex shrink-0 gap-6 self-stretch pr-4">
      {tabs.map(({ segment, label, covers }) => (
        <Link
          key={label}
          href={segment ? `${base}/${segment}` : base}
          aria-current={[segment, covers].includes(current) ? "page" : undefined}
          className="-mb-px flex items-center border-transparent border-b-2 font-medium text-muted-foreground transition-colors hover:text-foreground aria-[current]:border-b-accent aria-[current]:text-foreground"
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
