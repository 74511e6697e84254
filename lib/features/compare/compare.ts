import { difference, type Estimate, moreNeeded } from "@/lib/base/statistics/difference";
import { average, countOf, hasClusters, sizeOf } from "@/lib/base/statistics/moments";
import type { Mean } from "@/lib/features/composites/explain/schema";
import { shareOut } from "@/lib/features/composites/explain/totals";
import { roundCost } from "@/lib/query/prices/cost";
import { rounded, roundScore } from "@/lib/query/scores/value";
import { directionOf } from "./direction";
import { type Measured, type MeasuredSide, measure, type Plan, type Source } from "./measure";
import {
  type Better,
  CONFIDENCE,
  type Comparison,
  type Contrast,
  type SideName,
  type Traffic,
} from "./schema";

function meanOf(found: Measured, side: SideName): Mean {
  const mean = average(found.moments[side]) + found.centre;
  return { count: found[side].scores.count, avg: Number.isFinite(mean) ? roundScore(mean) : null };
}

function trafficOf({ traffic: { latencies, cost, ...rest } }: MeasuredSide): Traffic {
  const [latencyP50, latencyP95] = [rounded(latencies?.[0]), rounded(latencies?.[1])];
  return { ...rest, latencyP50, latencyP95, cost: cost && roundCost(cost) };
}

function contrastIn(found: Measured, { weigh }: Plan): [Contrast, Estimate?] {
  const { a, b, shared } = found.moments;
  const means = {
    ...{ a: meanOf(found, "a"), b: meanOf(found, "b"), inBoth: found.inBoth },
    // A weighted row is a share of an example, which both groups ran.
    pairs: weigh ? Math.round(sizeOf(b)) : null,
  };
  if (means.a.avg === null || means.b.avg === null)
    return [{ ...means, difference: null, low: null, high: null }];
  const estimate = difference([b], [a], { like: [a, b], shared, confidence: CONFIDENCE });
  const { value, margin } = estimate;
  const end = (sign: number) => (margin === Infinity ? null : roundScore(value + sign * margin));
  return [{ ...means, difference: roundScore(value), low: end(-1), high: end(1) }, estimate];
}

/** B's mean against A's. The plan's scorebooks must be the unreviewed ones, since reviewing one group would lift it. */
export const contrast = async (plan: Plan) => contrastIn(await measure(plan, false), plan)[0];

function verdictOf({ low, high }: Contrast, better: Better): Comparison["verdict"] {
  if (low === null || high === null || (low <= 0 && high >= 0)) return "unclear";
  return low > 0 === (better === "higher") ? "better" : "worse";
}

/** The same, with all that a page shows beside it. */
export async function compare(plan: Plan, given?: Better): Promise<Comparison> {
  const { key, scope, composite, scoresFailures, sources } = plan;
  const { book } = sources.at(-1) as Source;
  const [found, better] = await Promise.all([measure(plan, true), given ?? directionOf(key, book)]);
  const [means, estimate] = contrastIn(found, plan);
  const { a, b } = found.moments;
  const keys = book.keysUnder(key);
  const size = means.pairs ?? countOf(a) + countOf(b) - found.inBoth;
  return {
    ...{ ...means, key, scope, better, keys, level: book.formulas.levelOf(key) },
    a: { ...means.a, ...trafficOf(found.a) },
    b: { ...means.b, ...trafficOf(found.b) },
    compositeId: book.composites.get(key)?.id ?? null,
    isReviewed: sources.some((source) => keys.some((one) => source.book.isChecked(one))),
    isClustered: [a, b].some(hasClusters),
    verdict: verdictOf(means, better),
    needed: estimate ? moreNeeded(estimate, size) : null,
    parts:
      composite && estimate
        ? shareOut(estimate.value, [found.a.scores, found.b.scores], composite, scoresFailures)
        : [],
  };
}
