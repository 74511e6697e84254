import { format } from "date-fns";
import type { Bucket, BucketSize, Series } from "@/lib/charts/schema";

export interface TrendPoint extends Bucket {
  /** Short, for the axis. */
  tick: string;
  /** Names the bucket on its own. */
  label: string;
}

// The offset tells apart the hour that repeats when clocks go back.
const LABELS: Record<BucketSize, string> = {
  hour: "EEE, MMM d, yyyy, HH:mm O",
  day: "EEE, MMM d, yyyy",
  week: "'Week of' MMM d, yyyy",
};

const TICKS: Record<BucketSize, string> = {
  hour: "MMM d, HH:mm",
  day: "MMM d",
  week: "MMM d, yyyy",
};

export const bucketNames = (size: BucketSize, start: string) => ({
  tick: format(start, TICKS[size]),
  label: format(start, LABELS[size]),
});

export const trendPoints = ({ bucket: size, buckets }: Series): TrendPoint[] =>
  buckets.map((bucket) => ({ ...bucket, ...bucketNames(size, bucket.start) }));

export const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fontSize: 11, fill: "var(--color-muted-foreground)" },
};

/** A line with more points than this marks only those that stand alone. */
export const MAX_DOTS = 60;

/** A point between two gaps has no line to show it. */
export const isLone = (points: Bucket[], index: number) =>
  points[index - 1]?.avg == null && points[index + 1]?.avg == null;

const STEPS = 3;

/** Round axis values that enclose the means, so that a real change is not flattened. */
export function meanTicks(points: Pick<Bucket, "avg">[]): number[] {
  const means = points.flatMap(({ avg }) => avg ?? []);
  if (means.length === 0) return [0, 0.5, 1];
  const low = Math.min(...means);
  const high = Math.max(...means);
  // Without a least span, rounding noise on a flat line would fill the chart.
  const span = Math.max(high - low, Math.abs(high) / 10) || 1;
  const unit = 10 ** Math.floor(Math.log10(span / STEPS));
  const step = unit * ([1, 2, 5].find((factor) => factor * unit * STEPS >= span) ?? 10);
  const steps = (value: number) => Number((value / step).toPrecision(12));
  const flat = Math.floor(steps(low)) === Math.ceil(steps(high)) ? 1 : 0;
  const first = Math.floor(steps(low)) - (low === 0 ? 0 : flat);
  const last = Math.ceil(steps(high)) + flat;
  return Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
}
