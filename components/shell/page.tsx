import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";

interface PageHeaderProps {
  title: string;
  /** The pages above this one. */
  parents?: { href: string; label: string }[];
  /** At the end of the breadcrumb's row. */
  notice?: ReactNode;
  actions?: ReactNode;
  /** After the title. */
  children?: ReactNode;
}

export function PageHeader({ title, parents = [], notice, actions, children }: PageHeaderProps) {
  return (
    <header className="shrink-0 border-b px-5">
      <div className="flex h-10 items-center justify-between gap-4 pt-2">
        <nav aria-label="Breadcrumb" className="min-w-0">
          <ol className="flex items-center gap-1.5 text-muted-foreground">
            {[{ href: "/", label: "Steelyard" }, ...parents].map(({ href, label }) => (
              <li key={href} className="flex shrink-0 items-center gap-1.5">
                <Link
                  href={href}
                  className="max-w-[30vw] truncate rounded-sm hover:text-foreground"
                >
                  {label}
                </Link>
                <ChevronRight className="size-3" />
              </li>
            ))}
            <li aria-current="page" className="truncate text-foreground">
              {title}
            </li>
          </ol>
        </nav>
        {notice}
      </div>
      <div className="flex h-12 items-center gap-2.5">
        <h1
          title={title}
          className="truncate font-semibold text-[1.0625rem] leading-6 tracking-tight"
        >
          {title}
        </h1>
        {children}
        <div className="ml-auto flex shrink-0 items-center gap-2">{actions}</div>
      </div>
    </header>
  );
}

/** Fills the window below the header. A page brings its own padding. */
export function PageMain({ children }: { children: ReactNode }) {
  return <main className="relative flex min-h-0 flex-1 flex-col overflow-y-auto">{children}</main>;
}

export function MessagePage({ title, children }: { title: string; children: ReactNode }) {
  return (
    <>
      <PageHeader title={title} />
      <PageMain>
        <div className="mt-[12vh]">{children}</div>
      </PageMain>
    </>
  );
}
