import type { Plot } from "@/components/charts/plot-model";
import { bucketNames } from "@/components/charts/trend-data";
import { countOf } from "@/components/format/numbers";
import { nounOf } from "@/components/runs/use-view";
import { isRate, splitName } from "@/lib/charts/metric";
import type { ChartData } from "@/lib/charts/schema";
import type { Chart } from "@/lib/dashboards/schema";

/** Colours go by name and not by rank, so that neighbouring charts mostly agree. */
export function colouredLines({ metric }: Chart, { lines }: ChartData) {
  const sorted = lines.map(({ name }) => name).sort();
  const own = { score: 1, count: 2, errorRate: 8, latency: 3, tokens: 5 }[metric.kind];
  return lines.map((line) => ({
    ...line,
    color: `var(--color-chart-${line.name === null ? own : 1 + sorted.indexOf(line.name)})`,
  }));
}

export const toPlot = (chart: Chart, data: ChartData): Plot => ({
  metric: chart.metric,
  type: chart.type === "bar" ? "bar" : "line",
  steps: data.buckets.map(({ start }) => bucketNames(data.bucket, start)),
  lines: colouredLines(chart, data),
  mark: isRate(chart.metric) ? null : data.passMark,
});

/** What a split does not show, if anything. */
export function describeLeftOut({ split, scope }: Chart, { leftOut }: ChartData): string {
  if (!split) return "";
  const parts = [
    leftOut.values > 0 && countOf(leftOut.values, "smaller group"),
    leftOut.runsWithout > 0 &&
      `${countOf(leftOut.runsWithout, nounOf(scope))} with no ${splitName(split)}`,
  ].filter(Boolean);
  return parts.length > 0 ? `Left out: ${parts.join(" and ")}.` : "";
}
