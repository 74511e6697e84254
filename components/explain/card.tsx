import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

interface CardProps {
  title: string;
  /** At the end of the title's row. */
  aside?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, aside, className, children }: CardProps) {
  return (
    <section
      aria-label={title}
      className={cn(
        "flex min-w-0 flex-col gap-2 rounded-lg border bg-surface px-4 py-3",
        className,
      )}
    >
      <div className="flex min-h-7 items-center justify-between gap-4">
        <h3 className="shrink-0 font-semibold">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** For a link in running text. */
export const linkStyle =
  "rounded-sm underline decoration-border-strong underline-offset-3 hover:text-foreground hover:decoration-current";
