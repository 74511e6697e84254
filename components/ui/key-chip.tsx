import { Sigma } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

/** A key keeps its colour everywhere. The first of the palette is kept for composites. */
export function keyColor(key: string, composite = false) {
  const hash = [...key].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 0);
  return `var(--color-chart-${composite ? 1 : 2 + (hash % 7)})`;
}

interface KeyProps {
  name: string;
  composite?: boolean;
  className?: string;
  /** After the name, such as a score. */
  children?: ReactNode;
}

/** A key's name behind its dot, or behind Σ for a composite. */
export function KeyLabel({ name, composite, className, children }: KeyProps) {
  return (
    <span
      className={cn("inline-flex min-w-0 max-w-full items-center gap-1.5 align-top", className)}
    >
      {composite ? (
        <Sigma className="-mx-0.5 size-3 stroke-[2.5] text-accent" />
      ) : (
        <span className="size-2 shrink-0 rounded-full" style={{ background: keyColor(name) }} />
      )}
      <span title={name} className="overflow-hidden text-ellipsis whitespace-pre">
        {name}
      </span>
      {children}
    </span>
  );
}

export function KeyChip({ className, ...props }: KeyProps) {
  return (
    <KeyLabel
      className={cn(
        "h-6 rounded-md border bg-surface px-2 align-middle font-medium text-xs",
        className,
      )}
      {...props}
    />
  );
}
