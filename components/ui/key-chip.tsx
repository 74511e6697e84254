import { Sigma } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { useKeyColor } from "./key-colors";

/** Keys with a dot tend to share what comes before it, so they are cut at the start. */
export function KeyName({ name }: { name: string }) {
  return (
    <span
      title={name}
      dir={name.includes(".") ? "rtl" : undefined}
      className="overflow-hidden text-ellipsis whitespace-pre"
    >
      <bdi>{name}</bdi>
    </span>
  );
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
  const colorOf = useKeyColor();
  return (
    <span
      className={cn("inline-flex min-w-0 max-w-full items-center gap-1.5 align-top", className)}
    >
      {composite ? (
        <Sigma className="-mx-0.5 size-3 stroke-[2.5] text-accent" />
      ) : (
        <span className="size-2 shrink-0 rounded-full" style={{ background: colorOf(name) }} />
      )}
      <KeyName name={name} />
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
