"use client";

import { ClipboardCheck, Database, LayoutDashboard, ListTree, Settings } from "lucide-react";
import Image from "next/image";
import Link from "next/link";
import { Tooltip } from "@/components/ui/tooltip";
import { useSectionPath } from "./section";
import { ThemeSwitch } from "./theme-switch";

const SECTIONS = [
  { href: "/projects", label: "Tracing", Icon: ListTree },
  { href: "/datasets", label: "Datasets", Icon: Database },
  { href: "/review", label: "Review", Icon: ClipboardCheck },
  { href: "/dashboards", label: "Dashboards", Icon: LayoutDashboard },
  { href: "/settings", label: "Settings", Icon: Settings },
];

export function Rail() {
  const pathname = useSectionPath();
  return (
    <nav
      aria-label="Main"
      className="flex w-12 shrink-0 flex-col items-center gap-1 border-r bg-subtle py-2.5"
    >
      <Link href="/projects" className="mb-3 rounded-lg">
        <Image src="/icon.svg" alt="Steelyard" width={28} height={28} unoptimized loading="eager" />
      </Link>
      {SECTIONS.map(({ href, label, Icon }) => (
        <Tooltip key={href} content={label} side="right">
          <Link
            href={href}
            aria-label={label}
            aria-current={pathname.startsWith(href) || undefined}
            className="flex size-8 items-center justify-center rounded-md text-muted-foreground transition-colors hover:bg-muted hover:text-foreground aria-[current]:bg-border/70 aria-[current]:text-foreground"
          >
            <Icon className="size-4" />
          </Link>
        </Tooltip>
      ))}
      <ThemeSwitch className="mt-auto" />
    </nav>
  );
}
