import type { Series } from "@/lib/charts/schema";
import type { Plot } from "./plot-model";
import { bucketNames } from "./trend-data";

/** A plot of means over a series' buckets, before it has its lines. */
export const scorePlot = ({ bucket, buckets }: Omit<Series, "total">): Omit<Plot, "lines"> => ({
  metric: { kind: "score", key: "", stat: "mean" },
  type: "line",
  steps: buckets.map(({ start }) => bucketNames(bucket, start)),
});
