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
import { formatTick } from "./metric-format";
import { BAR_GAP, INSET, isStacked, type Plot, type PlotLine } from "./plot-model";
import { AXIS, MAX_DOTS } from "./trend-data";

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

// Memoised, so that moving the pointer does not redraw it.
export const PlotDrawing = memo(function PlotDrawing(props: { plot: Plot; ticks: number[] }) {
  const { plot, ticks } = props;
  const { metric, type, steps, lines, mark, shaded } = plot;
  const stacked = isStacked(plot) && lines.length > 1;
  return (
    <ComposedChart
      responsive
      accessibilityLayer={false}
      data={steps.map((_, step) => ({ step }))}
      margin={{ top: INSET.top, right: INSET.right, bottom: 0, left: 0 }}
      barCategoryGap={`${BAR_GAP * 100}%`}
      barGap={0}
      style={{ width: "100%", height: "100%", pointerEvents: "none" }}
    >
      <CartesianGrid vertical={false} stroke="var(--color-border)" strokeDasharray="2 3" />
      <XAxis
        {...AXIS}
        dataKey="step"
        scale="band"
        height={INSET.bottom}
        minTickGap={48}
        // Measuring thousands of labels to see which fit would hold up the page.
        interval={steps.length > 200 ? Math.ceil(steps.length / 5) : "preserveEnd"}
        tickFormatter={(step) => steps[step]?.tick ?? ""}
      />
      <YAxis
        {...AXIS}
        width={INSET.left}
        ticks={ticks}
        interval={0}
        domain={[Math.min(...ticks), Math.max(...ticks)]}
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
      {plot.band && (
        <Area
          dataKey={({ step }: Row) => plot.band?.ends[step] ?? null}
          stroke="none"
          fill={lines[0]?.color}
          fillOpacity={0.14}
          activeDot={false}
          isAnimationActive={false}
        />
      )}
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
