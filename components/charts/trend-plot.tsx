import { type KeyboardEvent, type MouseEvent, type RefObject, useEffect, useRef } from "react";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  type DotItemDotProps,
  Line,
  Tooltip,
  useActiveTooltipLabel,
  usePlotArea,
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

/** Shares of the plot's height. Counts lie wholly below the score's axis, so none reads as a score. */
const HEIGHTS = { scores: 0.72, counts: 0.2 };

type Start = string | number | undefined;

interface Tracked {
  active?: Start;
  area?: { x: number; width: number };
}

/** Recharts tells these only to its children. */
function Track({ into }: { into: RefObject<Tracked> }) {
  const active = useActiveTooltipLabel();
  const area = usePlotArea();
  useEffect(() => {
    into.current = { active, area };
  });
  return null;
}

export function TrendPlot({ points, title, score, noun, onSelect }: TrendPlotProps) {
  const tracked = useRef<Tracked>({});
  const byStart = new Map<Start, TrendPoint>(points.map((point) => [point.start, point]));
  const color = score ? keyColor(score.key, score.composite) : "var(--color-chart-1)";
  const ticks = meanTicks(points);
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const most = Math.max(1, ...points.map(({ count }) => count));

  function select(start: Start) {
    const point = byStart.get(start);
    if (point) onSelect?.(point);
  }

  /** The active bucket trails the pointer, so a quick click or a tap would miss it. */
  function selectAt({ clientX, currentTarget }: MouseEvent) {
    const { area } = tracked.current;
    if (!area) return;
    const share = (clientX - currentTarget.getBoundingClientRect().left - area.x) / area.width;
    select(points[Math.floor(share * points.length)]?.start);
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
      onClick={selectAt}
      onKeyDown={(event: KeyboardEvent) => event.key === "Enter" && select(tracked.current.active)}
    >
      <ComposedChart
        responsive
        data={points}
        aria-label={title}
        margin={{ top: 8, right: 8, bottom: 0, left: 0 }}
        style={{ width: "100%", height: "100%", cursor: onSelect && "pointer" }}
      >
        <Track into={tracked} />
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
            ? { ticks, interval: 0, domain: [high - (high - low) / HEIGHTS.scores, high] }
            : { allowDecimals: false, tickCount: 4 })}
        />
        {score && (
          <YAxis
            {...AXIS}
            yAxisId="count"
            orientation="right"
            width="auto"
            domain={[0, most / HEIGHTS.counts]}
            ticks={[0, most]}
            interval={0}
            // Recharts would wrap the label at an ordinary space.
            tickFormatter={(count) => (count ? countOf(count, noun).replace(" ", "\u00a0") : "0")}
          />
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
          fill={score ? "var(--color-muted-foreground)" : color}
          fillOpacity={score ? 0.22 : 0.75}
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
