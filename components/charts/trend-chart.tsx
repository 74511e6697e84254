"use client";

import dynamic from "next/dynamic";
import { useMemo } from "react";
import { formatCount, formatScore } from "@/components/format/numbers";
import { Skeleton } from "@/components/ui/skeleton";
import type { Bucket, Series } from "@/lib/charts/schema";
import type { ScoreName } from "@/lib/scores/views";
import { trendPoints } from "./trend-data";

// Recharts outweighs the rest of a page, so it loads after it.
const TrendPlot = dynamic(() => import("./trend-plot").then((module) => module.TrendPlot), {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

export interface TrendChartProps {
  series: Series;
  /** What was averaged. Without it, the chart shows counts. */
  score?: ScoreName;
  /** What was counted. */
  noun: "trace" | "run";
  onSelect?: (bucket: Bucket) => void;
}

/** Fills its parent's height. */
export function TrendChart({ series, score, noun, onSelect }: TrendChartProps) {
  const points = useMemo(() => trendPoints(series), [series]);
  const title = `${score ? `Mean ${score.key}` : `Number of ${noun}s`} by ${series.bucket}`;
  return (
    <div className="relative h-full">
      <TrendPlot {...{ points, title, score, noun, onSelect }} />
      <div className="sr-only">
        <table>
          <caption>{title}</caption>
          <thead>
            <tr>
              <th scope="col">Time</th>
              {score && <th scope="col">Mean</th>}
              <th scope="col">Count</th>
            </tr>
          </thead>
          <tbody>
            {points.map(({ start, label, avg, count }) => (
              <tr key={start}>
                <th scope="row">{label}</th>
                {score && <td>{avg === null ? "No score" : formatScore(avg)}</td>}
                <td>{formatCount(count)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
