import type { ReactNode } from "react";
import { cn } from "./cn";

interface EmptyStateProps {
  icon?: ReactNode;
  title: string;
  description?: ReactNode;
  className?: string;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon, title, description, className, children }: EmptyStateProps) {
  return (
    <div className={cn("flex flex-col items-center px-6 py-14 text-center", className)}>
      {icon && (
        <div className="mb-4 flex size-10 items-center justify-center rounded-xl border bg-subtle text-muted-foreground shadow-xs *:size-5">
          {icon}
        </div>
      )}
      <h2 className="font-semibold text-base">{title}</h2>
      {description && (
        <p className="wrap-anywhere mt-1 max-w-md text-muted-foreground">{description}</p>
      )}
      {children && <div className="mt-5 flex items-center gap-2">{children}</div>}
    </div>
  );
}
