import { cn } from "./cn";

export function ProgressBar({
  label,
  share,
  halted,
}: {
  label: string;
  share: number;
  halted?: boolean;
}) {
  const percent = Math.floor(share * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className="h-1.5 flex-1 overflow-hidden rounded-full bg-border"
    >
      <div
        className={cn(
          "h-full transition-[width] duration-300",
          halted ? "bg-muted-foreground" : "bg-accent",
        )}
        style={{ width: `${percent}%` }}
      />
    </div>
  );
}
