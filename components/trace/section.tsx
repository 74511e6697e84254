import type { ReactNode } from "react";

interface SectionProps {
  title: string;
  /** At the end of the title's line. */
  actions?: ReactNode;
  children: ReactNode;
}

export function Section({ title, actions, children }: SectionProps) {
  return (
    <section aria-label={title} className="flex min-w-0 flex-col gap-1.5">
      <div className="flex h-7 items-center gap-1">
        <h4 className="mr-auto font-semibold">{title}</h4>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Stands where a section has nothing to show. */
export function Nothing({ children }: { children: ReactNode }) {
  return (
    <p className="rounded-lg border border-dashed px-3.5 py-2.5 text-muted-foreground">
      {children}
    </p>
  );
}
