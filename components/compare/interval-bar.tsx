import { formatDelta } from "@/components/explain/delta";

interface IntervalBarProps {
  value: number;
  low: number;
  high: number;
}

/** The difference and its interval beside zero, in the colour of the text around it. */
export function IntervalBar({ value, low, high }: IntervalBarProps) {
  const reach = 1.15 * Math.max(Math.abs(low), Math.abs(high)) || 1;
  const at = (point: number) => 50 + (50 * point) / reach;
  return (
    <div aria-hidden className="w-80 max-w-full shrink-0 text-xs tabular-nums">
      <div className="relative h-7">
        <span className="absolute inset-x-0 top-1/2 border-t" />
        <span className="absolute inset-y-0 left-1/2 border-muted-foreground border-l border-dashed" />
        <span
          className="absolute top-2.5 h-2 min-w-1 rounded-full bg-current opacity-35"
          style={{ left: `${at(low)}%`, right: `${100 - at(high)}%` }}
        />
        <span
          className="absolute top-2 -ml-1.5 size-3 rounded-full bg-current"
          style={{ left: `${at(value)}%` }}
        />
      </div>
      <div className="grid grid-cols-3 text-muted-foreground">
        <span>{formatDelta(-reach)}</span>
        <span className="text-center">No difference</span>
        <span className="text-right">{formatDelta(reach)}</span>
      </div>
    </div>
  );
}
