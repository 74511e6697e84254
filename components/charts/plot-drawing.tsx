import { memo } from "react";
import {
  Area,
  Bar,
  CartesianGrid,
  ComposedChart,
  type DotItemDotProps,
  Line,
  ReferenceArea,
  ReferenceLine,
  XAxis,
  YAxis,
} from "recharts";
import { plural } from "@/components/format/numbers";
import { formatTick } from "./metric-format";
import { BAR_GAP, insetOf, isStacked, type Plot, type PlotLine } from "./plot-model";

const AXIS = {
  axisLine: false,
  tickLine: false,
  tick: { fontSize: 11, fill: "var(--color-muted-foreground)" },
};

/** A line with more points than this marks only those that stand alone. */
const MAX_DOTS = 60;
const MAX_BAR_WIDTH = 48;

/** Shares of the height. A volume lies wholly below the axis, so that no count reads as a score. */
const HEIGHTS = { values: 0.72, volume: 0.2 };

interface Row {
  step: number;
}

function dotsOf({ points, color }: PlotLine) {
  const has = (step: number) => points[step]?.value != null;
  return ({ cx, cy, index }: DotItemDotProps) => {
    const lone = !has(index - 1) && !has(index + 1);
    if (!has(index) || (points.length > MAX_DOTS && !lone)) return null;
    return <circle key={index} cx={cx} cy={cy} r={lone ? 2.5 : 2} fill={color} />;
  };
}

function Volume({
  line: { points },
  noun,
  width,
}: {
  line: PlotLine;
  noun: string;
  width: number;
}) {
  const most = Math.max(1, ...points.map(({ count }) => count));
  return (
    <>
      <YAxis
        {...AXIS}
        yAxisId="volume"
        orientation="right"
        width={width}
        domain={[0, most / HEIGHTS.volume]}
        ticks={[0, most]}
        interval={0}
        // Recharts would wrap the label at an ordinary space.
        tickFormatter={(count) =>
          count ? `${formatTick({ kind: "count" }, count)}\u00a0${plural(count, noun)}` : "0"
        }
      />
      <Bar
        yAxisId="volume"
        dataKey={({ step }: Row) => points[step]?.count}
        fill="var(--color-muted-foreground)"
        fillOpacity={0.22}
        radius={[2, 2, 0, 0]}
        maxBarSize={MAX_BAR_WIDTH}
        isAnimationActive={false}
      />
    </>
  );
}

function Band({ ends, color }: NonNullable<Plot["band"]> & { color?: string }) {
  return (
    <>
      <Area
        dataKey={({ step }: Row) => ends[step] ?? null}
        stroke="none"
        fill={color}
        fillOpacity={0.14}
        dot={() => null}
        activeDot={false}
        isAnimationActive={false}
      />
      {/* A step between two gaps has no area to show it. */}
      {[...ends.entries()].map(
        ([x, end]) =>
          end &&
          !ends[x - 1] &&
          !ends[x + 1] && (
            <ReferenceLine
              key={x}
              segment={[
                { x, y: end[0] },
                { x, y: end[1] },
              ]}
              stroke={color}
              strokeOpacity={0.2}
              strokeWidth={6}
            />
          ),
      )}
    </>
  );
}

// Memoised, so that moving the pointer does not redraw it.
export const PlotDrawing = memo(function PlotDrawing(props: { plot: Plot; ticks: number[] }) {
  const { plot, ticks } = props;
  const { metric, type, steps, lines, mark, shaded, volume } = plot;
  const inset = insetOf(plot);
  const [low, high] = [Math.min(...ticks), Math.max(...ticks)];
  const stacked = isStacked(plot) && lines.length > 1;
  return (
    <ComposedChart
      responsive
      accessibilityLayer={false}
      data={steps.map((_, step) => ({ step }))}
      margin={{ top: inset.top, right: volume ? 0 : inset.right, bottom: 0, left: 0 }}
      barCategoryGap={`${BAR_GAP * 100}%`}
      barGap={0}
      style={{ width: "100%", height: "100%", pointerEvents: "none" }}
    >
      <CartesianGrid vertical={false} stroke="var(--color-border)" strokeDasharray="2 3" />
      <XAxis
        {...AXIS}
        dataKey="step"
        scale="band"
        height={inset.bottom}
        minTickGap={48}
        // Measuring thousands of labels to see which fit would hold up the page.
        interval={steps.length > 200 ? Math.ceil(steps.length / 5) : "preserveEnd"}
        tickFormatter={(step) => steps[step]?.tick ?? ""}
      />
      <YAxis
        {...AXIS}
        width={inset.left}
        ticks={ticks}
        interval={0}
        domain={[volume ? high - (high - low) / HEIGHTS.values : low, high]}
        tickFormatter={(value) => formatTick(metric, value)}
      />
      {shaded?.map(([x1, x2]) => (
        <ReferenceArea key={x1} {...{ x1, x2 }} fill="var(--color-danger)" fillOpacity={0.14} />
      ))}
      {plot.named?.map(({ name, steps: [x1, x2] }, place) => (
        <ReferenceArea
          key={name}
          {...{ x1, x2 }}
          fill="var(--color-foreground)"
          fillOpacity={0.035 * (1 + 1.5 * place)}
          label={{ value: name, position: "insideBottom", ...AXIS.tick }}
        />
      ))}
      {plot.band && <Band {...plot.band} color={lines[0]?.color} />}
      {volume && lines[0] && <Volume line={lines[0]} noun={volume} width={inset.right} />}
      {mark != null && (
        <ReferenceLine y={mark} stroke="var(--color-muted-foreground)" strokeDasharray="4 4" />
      )}
      {lines.map((line, place) => {
        const shared = {
          dataKey: ({ step }: Row) => line.points[step]?.value ?? null,
          isAnimationActive: false,
        };
        // Recharts orders bars by when they were mounted, so the key holds the place.
        const key = `${place} ${lines.length}`;
        return type === "bar" ? (
          <Bar
            key={key}
            {...shared}
            stackId={stacked ? "all" : undefined}
            fill={line.color}
            fillOpacity={0.8}
            maxBarSize={MAX_BAR_WIDTH}
            radius={stacked ? 0 : [2, 2, 0, 0]}
          />
        ) : (
          <Line
            key={key}
            {...shared}
            stroke={line.color}
            strokeWidth={1.75}
            strokeDasharray={line.dashed ? "4 3" : undefined}
            dot={dotsOf(line)}
            activeDot={false}
          />
        );
      })}
    </ComposedChart>
  );
});
