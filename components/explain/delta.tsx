import { formatScore } from "@/components/format/numbers";
import { cn } from "@/components/ui/cn";

/** A change, always with its sign. Beside three decimals, a far smaller one reads as none. */
export function formatDelta(value: number, beside = value) {
  const shown = Math.abs(beside) >= 0.01 ? Math.round(value * 1000) / 1000 : value;
  const size = Math.abs(shown);
  if (size < 1e-9) return formatScore(0);
  return `${shown < 0 ? "−" : "+"}${size < 0.01 && shown !== value ? size.toFixed(3) : formatScore(size)}`;
}

/** The same, for changes that are read together: where all are small, they get the same decimals. */
export function formatAmong(value: number, largest: number) {
  if (largest >= 0.01 || largest < 1e-7) return formatDelta(value, largest);
  const size = Math.abs(value).toFixed(1 - Math.floor(Math.log10(largest)));
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export const toneOf = (value: number) => (value < 0 ? "text-danger" : "text-success");

/** Grows left of a centre line for a fall, and right for a rise. */
export function DeltaBar({ value, largest }: { value: number; largest: number }) {
  return (
    <span
      aria-hidden
      className="relative block h-3.5 w-16 before:absolute before:inset-y-0 before:left-1/2 before:border-border-strong before:border-l xl:w-24"
    >
      <span
        className={cn(
          "absolute inset-y-0.5 rounded-xs",
          value < 0 ? "right-1/2 bg-danger/70" : "left-1/2 bg-success/70",
        )}
        style={{ width: `${(50 * Math.abs(value)) / (largest || 1)}%` }}
      />
    </span>
  );
}
