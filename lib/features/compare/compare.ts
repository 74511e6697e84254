import { difference, moreNeeded } from "@/lib/base/statistics/difference";
import { average, countOf, hasClusters, sizeOf } from "@/lib/base/statistics/moments";
import { shareOut } from "@/lib/features/composites/explain/totals";
import { roundCost } from "@/lib/query/prices/cost";
import { rounded, roundScore } from "@/lib/query/scores/value";
import { directionOf } from "./direction";
import { type Measured, measure, type Plan, type Source } from "./measure";
import {
  type Better,
  CONFIDENCE,
  type Comparison,
  SIDES,
  type Side,
  type SideName,
} from "./schema";

function sideOf(found: Measured, name: SideName): Side {
  const { latencies, cost, ...traffic } = found[name].traffic;
  const mean = average(found.moments[name]) + found.centre;
  return {
    count: found[name].scores.count,
    avg: Number.isFinite(mean) ? roundScore(mean) : null,
    ...traffic,
    latencyP50: rounded(latencies?.[0]),
    latencyP95: rounded(latencies?.[1]),
    cost: cost && roundCost(cost),
  };
}

/** B against A. The plan's scorebooks must be the unreviewed ones, since reviewing one group would lift it. */
export async function compare(plan: Plan, given?: Better): Promise<Comparison> {
  const { key, scope, composite, scoresFailures, sources } = plan;
  const { book } = sources.at(-1) as Source;
  const [found, better] = await Promise.all([measure(plan), given ?? directionOf(key, book)]);
  const { a, b, shared } = found.moments;
  const keys = book.keysUnder(key);
  const unclear: Comparison = {
    ...{ key, scope, better, keys, level: book.formulas.levelOf(key) },
    compositeId: book.composites.get(key)?.id ?? null,
    isReviewed: sources.some((source) => keys.some((one) => source.book.isChecked(one))),
    ...{ a: sideOf(found, "a"), b: sideOf(found, "b"), inBoth: found.inBoth },
    ...{ difference: null, low: null, high: null, verdict: "unclear", needed: null, parts: [] },
    // A weighted row is a share of an example, which both groups ran.
    pairs: plan.weigh ? Math.round(sizeOf(b)) : null,
    isClustered: [a, b].some(hasClusters),
  };
  if (SIDES.some((side) => unclear[side].avg === null)) return unclear;

  const estimate = difference([b], [a], { like: [a, b], shared, confidence: CONFIDENCE });
  const { value, margin } = estimate;
  const parts = composite
    ? shareOut(value, [found.a.scores, found.b.scores], composite, scoresFailures)
    : [];
  const measured = { ...unclear, difference: roundScore(value), parts };
  if (margin === Infinity) return measured;
  const [low, high] = [roundScore(value - margin), roundScore(value + margin)];
  const isBetter = value > 0 === (better === "higher");
  const size = unclear.pairs ?? countOf(a) + countOf(b) - found.inBoth;
  return {
    ...measured,
    ...{ low, high, needed: moreNeeded(estimate, size) },
    verdict: low <= 0 && high >= 0 ? "unclear" : isBetter ? "better" : "worse",
  };
}
