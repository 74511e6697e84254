import { type KeyboardEvent, type RefObject, useEffect, useRef } from "react";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  type DotItemDotProps,
  Line,
  Tooltip,
  useActiveTooltipLabel,
  XAxis,
  YAxis,
} from "recharts";
import { countOf, formatNumber, formatScore } from "@/components/format/numbers";
import { keyColor } from "@/components/ui/key-chip";
import type { TrendChartProps } from "./trend-chart";
import { AXIS, isLone, MAX_DOTS, meanTicks, type TrendPoint } from "./trend-data";

interface TrendPlotProps extends Omit<TrendChartProps, "series"> {
  points: TrendPoint[];
  title: string;
}

/** Counts stay in the lower part of the plot, under the line. */
const COUNT_HEADROOM = 3.5;

type Start = string | number | undefined;

/** Recharts tells the active bucket only to its children. */
function TrackActive({ into }: { into: RefObject<Start> }) {
  const start = useActiveTooltipLabel();
  useEffect(() => {
    into.current = start;
  });
  return null;
}

export function TrendPlot({ points, title, score, noun, onSelect }: TrendPlotProps) {
  const active = useRef<Start>(undefined);
  const byStart = new Map<Start, TrendPoint>(points.map((point) => [point.start, point]));
  const color = score ? keyColor(score.key, score.composite) : "var(--color-chart-1)";
  const ticks = meanTicks(points);

  function select(start: Start) {
    const point = byStart.get(start);
    if (point) onSelect?.(point);
  }

  function dot({ cx, cy, index }: DotItemDotProps) {
    if (points[index]?.avg == null) return null;
    if (points.length > MAX_DOTS && !isLone(points, index)) return null;
    return <circle key={index} cx={cx} cy={cy} r={isLone(points, index) ? 3 : 2.25} fill={color} />;
  }

  function tooltip({ label }: { label?: Start }) {
    const point = byStart.get(label);
    if (!point) return null;
    return (
      <div role="status" className="rounded-lg border bg-surface px-2.5 py-2 text-xs shadow-lg">
        <p className="text-muted-foreground">{point.label}</p>
        <p className="mt-0.5 text-sm tabular-nums">
          {point.avg !== null && (
            <>
              Mean <b className="font-semibold">{formatScore(point.avg)}</b> of{" "}
            </>
          )}
          {score && point.avg === null ? `No scored ${noun}s` : countOf(point.count, noun)}
        </p>
        {onSelect && <p className="mt-1 text-muted-foreground">Click or press Enter to zoom in</p>}
      </div>
    );
  }

  return (
    <figure
      aria-label={title}
      className="h-full [&_g]:outline-none"
      onKeyDownCapture={(event: KeyboardEvent) => event.key === "Enter" && select(active.current)}
    >
      <ComposedChart
        responsive
        data={points}
        aria-label={title}
        margin={{ top: 8, right: 8, bottom: 0, left: 0 }}
        style={{ width: "100%", height: "100%", cursor: onSelect && "pointer" }}
        onClick={({ activeLabel }) => select(activeLabel)}
      >
        <TrackActive into={active} />
        <CartesianGrid vertical={false} stroke="var(--color-border)" strokeDasharray="2 3" />
        <XAxis
          {...AXIS}
          dataKey="start"
          height={22}
          minTickGap={48}
          tickFormatter={(start) => byStart.get(start)?.tick ?? ""}
        />
        <YAxis
          {...AXIS}
          width="auto"
          tickFormatter={formatNumber}
          {...(score
            ? { ticks, interval: 0, domain: [Math.min(...ticks), Math.max(...ticks)] }
            : { allowDecimals: false, tickCount: 4 })}
        />
        {score && (
          <YAxis hide yAxisId="count" domain={[0, (most: number) => most * COUNT_HEADROOM]} />
        )}
        <Tooltip
          content={tooltip}
          filterNull={false}
          isAnimationActive={false}
          cursor={{ stroke: "var(--color-border-strong)" }}
          wrapperStyle={{ zIndex: 40 }}
        />
        <Bar
          dataKey="count"
          yAxisId={score ? "count" : 0}
          fill={color}
          fillOpacity={score ? 0.13 : 0.75}
          radius={[2, 2, 0, 0]}
          maxBarSize={40}
          isAnimationActive={false}
        />
        {score && (
          <Line
            dataKey="avg"
            stroke={color}
            strokeWidth={1.75}
            dot={dot}
            activeDot={{ r: 4, stroke: "var(--color-surface)" }}
            isAnimationActive={false}
          />
        )}
      </ComposedChart>
    </figure>
  );
}
