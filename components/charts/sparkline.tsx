interface SparklineProps {
  /** Evenly spaced. Null is a gap. */
  values: readonly (number | null)[];
  label: string;

  height?: number;
}

const INSET = 3;
const WIDTH = 104;

export function Sparkline({ values, label, height = 28 }: SparklineProps) {
  const present = values.filter((value) => value !== null);
  const low = Math.min(...present);
  const spread = Math.max(...present) - low;
  const x = (index: number) =>
    INSET + (index / Math.max(values.length - 1, 1)) * (WIDTH - 2 * INSET);
  // Means agree only to 1e-9, so a smaller spread is noise that must not be drawn as a trend.
  const level = (value: number) =>
    spread > 1e-9 * Math.max(1, Math.abs(low)) ? (value - low) / spread : 0.5;

  let line = "";
  let dots = "";
  const last = values.findLastIndex((value) => value !== null);
  for (const [index, value] of values.entries()) {
    if (value === null) continue;
    const point = `${x(index).toFixed(1)} ${(height - INSET - level(value) * (height - 2 * INSET)).toFixed(1)}`;
    const starts = values[index - 1] == null;
    line += `${starts ? "M" : "L"}${point}`;
    if (index === last || (starts && values[index + 1] == null)) dots += `M${point}h0`;
  }

  return (
    <svg
      role="img"
      width={WIDTH}
      height={height}
      fill="none"
      strokeLinecap="round"
      strokeLinejoin="round"
      className="stroke-chart-1"
    >
      <title>{label}</title>
      <path d={`M${INSET} ${height - 0.5}H${WIDTH - INSET}`} className="stroke-border" />
      <path d={line} strokeWidth={1.5} />
      <path d={dots} strokeWidth={4} />
    </svg>
  );
}
