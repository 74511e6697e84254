import { cn } from "./cn";

export function Skeleton({ className }: { className?: string }) {
  return (
    <div
      data-skeleton
      aria-hidden
      className={cn("h-4 animate-pulse rounded bg-muted", className)}
    />
  );
}
