import { ProgressBar } from "@/components/ui/progress-bar";

export function ImportProgress({ label, share }: { label: string; share: number }) {
  return (
    <div className="flex flex-1 items-center gap-3 text-muted-foreground text-xs">
      {label}
      <ProgressBar label={label} share={share} />
      <span className="w-8 text-right tabular-nums">{Math.floor(share * 100)}%</span>
    </div>
  );
}
