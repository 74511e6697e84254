import Link from "next/link";
import { countOf, formatCount, formatNumber } from "@/components/format/numbers";
import { cn } from "@/components/ui/cn";
import { Tooltip } from "@/components/ui/tooltip";

interface HistogramProps {
  edges: number[];
  counts: number[];
  /** Drawn as an outline over the bars. */
  baseline?: { name: string; counts: number[] };
  passMark?: number | null;
  linkOf?: (bin: number) => string;
  className?: string;
}

const LABELS = 6;

export function Histogram({
  edges,
  counts,
  baseline,
  passMark,
  linkOf,
  className,
}: HistogramProps) {
  const tallest = Math.max(1, ...counts, ...(baseline?.counts ?? []));
  // A few runs must still show beside thousands.
  const height = (count: number) => (count === 0 ? 0 : `max(2px, ${(100 * count) / tallest}%)`);
  const [low = 0, high = 1] = [edges[0], edges.at(-1)];
  const left = (value: number) => `${(100 * (value - low)) / (high - low)}%`;
  const every = Math.ceil(edges.length / LABELS);

  function bar(count: number, bin: number) {
    const [from, to = high] = edges.slice(bin);
    const was = baseline?.counts[bin] ?? 0;
    const compared = baseline ? ` (${baseline.name}: ${formatCount(was)})` : "";
    const label = `${from} to ${to}: ${countOf(count, "run")}${compared}`;
    const fails = passMark != null && (to < passMark || (to === passMark && to < high));
    const style = "relative flex-1 rounded-t-xs hover:bg-foreground/7";
    const shapes = (
      <>
        <span
          className={cn(
            "absolute inset-x-px bottom-0 rounded-t-xs",
            fails ? "bg-danger/60" : "bg-chart-1/75",
          )}
          style={{ height: height(count) }}
        />
        {was > 0 && (
          <span
            className="absolute inset-x-px bottom-0 rounded-t-xs border border-chart-5 border-b-0 border-dashed"
            style={{ height: height(was) }}
          />
        )}
      </>
    );
    if (count + was === 0) return <span key={from} className="flex-1" />;
    return (
      <Tooltip key={from} content={label}>
        {linkOf ? (
          <Link href={linkOf(bin)} prefetch={false} aria-label={label} className={style}>
            {shapes}
          </Link>
        ) : (
          <span role="img" aria-label={label} className={style}>
            {shapes}
          </span>
        )}
      </Tooltip>
    );
  }

  return (
    <figure
      aria-label="Runs by score"
      className={cn("flex flex-col px-2 text-2xs text-muted-foreground", className)}
    >
      <div className="relative flex flex-1 border-b">
        {counts.map(bar)}
        {passMark != null && passMark >= low && passMark <= high && (
          <span
            className="pointer-events-none absolute inset-y-0 border-muted-foreground border-l border-dashed"
            style={{ left: left(passMark) }}
          >
            <span
              className={cn(
                "absolute whitespace-nowrap rounded-sm bg-surface/85 px-1",
                passMark - low > high - passMark && "right-px",
              )}
            >
              Pass mark
            </span>
          </span>
        )}
      </div>
      <div aria-hidden className="relative h-5">
        {edges
          .filter((_, index) => index % every === 0)
          .map((edge) => (
            <span
              key={edge}
              className="absolute top-1 -translate-x-1/2 tabular-nums"
              style={{ left: left(edge) }}
            >
              {formatNumber(edge)}
            </span>
          ))}
      </div>
    </figure>
  );
}
