const STEPS = 3;

/** Round axis values that enclose the values, so that a real change is not flattened. */
export function roundTicks(values: (number | null)[]): number[] {
  const known = values.filter((value) => value !== null);
  if (known.length === 0) return [0, 0.5, 1];
  const low = Math.min(...known);
  const high = Math.max(...known);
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
