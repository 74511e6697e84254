import { countOf, formatNumber } from "@/components/format/numbers";
import type { KeyStats } from "@/lib/scores/views";

/** "0 to 1 · 120 runs". */
export function describeObserved(stats: KeyStats | null) {
  if (!stats?.count) return "No scores yet";
  const { min, max, count } = stats;
  const range =
    min === max ? `Always ${formatNumber(min)}` : `${formatNumber(min)} to ${formatNumber(max)}`;
  return `${range} · ${countOf(count, "run")}`;
}
