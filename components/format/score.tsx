import { cn } from "@/components/ui/cn";
import { formatScore } from "./numbers";

/** A rounded score with its full value on hover, or a dash where there is none. */
export function Score({
  value,
  className,
}: {
  value: number | null | undefined;
  className?: string;
}) {
  return (
    <span
      title={value == null ? "No score" : String(value)}
      className={cn(
        "tabular-nums",
        className,
        value == null && "font-normal text-muted-foreground",
      )}
    >
      {formatScore(value)}
    </span>
  );
}
