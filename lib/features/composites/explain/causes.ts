import { isDeepStrictEqual } from "node:util";
import { criticalValue } from "@/lib/base/statistics/critical-value";
import { difference, type Estimate } from "@/lib/base/statistics/difference";
import {
  average,
  clustersOf,
  countOf,
  type Moments,
  minus,
  sizeOf,
} from "@/lib/base/statistics/moments";
import { roundScore } from "@/lib/query/scores/value";
import { isEnough } from "./enough";
import type { Cause, Mean, Segment } from "./schema";

export type Pair = { before: Moments; after: Moments };
export type Measured = Segment & Pair;

const MOST_CAUSES = 8;
/** A cause accounts for at least this share of the change. */
const LEAST_EFFECT = 0.1;
/** A new value that holds this share of the period is tested apart from other new ones. */
const MAJOR_SHARE = 0.25;

export const overallChange = ({ before, after }: Pair): Estimate =>
  difference([after], [before], { like: [before, after] });

function tookLargerShare(own: Pair, all: Pair, comparisons: number): boolean {
  const [before, after] = [sizeOf(all.before), sizeOf(all.after)];
  const runs = before + after;
  const share = (sizeOf(own.before) + sizeOf(own.after)) / runs;
  // A thread's turns mostly share their labels.
  const worth = (group: Moments) => (clustersOf(group) * sizeOf(group)) / countOf(group);
  const [earlier, later] = [worth(all.before), worth(all.after)];
  const error = Math.sqrt(share * (1 - share) * (1 / earlier + 1 / later));
  const growth = sizeOf(own.after) / after - sizeOf(own.before) / before;
  return growth > criticalValue(earlier + later - 2, comparisons) * error;
}

/**
 * The segments where the score fell, or rose if it clearly rose overall. A fall that reached every
 * segment alike has no cause among them: a cause must also differ from the other runs.
 */
export function findCauses(all: Pair, segments: Measured[], centre: number): Cause[] {
  const overall = overallChange(all);
  const direction = overall.value > overall.margin ? 1 : -1;
  // Each segment has two chances: to have moved, and to have spread.
  const comparisons = 2 * segments.length;
  const estimate = (added: Moments[], taken: Moments[]) =>
    difference(added, taken, { like: [all.before, all.after], comparisons });
  const isClear = ({ value, margin }: Estimate) => direction * value > margin;
  const isNew = (segment: Measured) => !isEnough(segment.before);

  /** Two bad releases in a row must not excuse each other. */
  function peersOf(own: Measured): Moments {
    const isMajor =
      own.split.by !== "tag" && countOf(own.after) >= MAJOR_SHARE * countOf(all.after);
    const isFellow = (other: Measured) =>
      isMajor && isNew(own) && isNew(other) && isDeepStrictEqual(other.split, own.split);
    const apart = segments.filter((other) => other === own || isFellow(other));
    return apart.reduce((rest, { after }) => minus(rest, after), all.after);
  }

  function classify(own: Measured, rest: Pair): Pick<Cause, "kind" | "change"> | undefined {
    if (isEnough(own.before, rest.before, rest.after)) {
      const change = estimate([own.after], [own.before]);
      const beyondRest = estimate([own.after, rest.before], [own.before, rest.after]);
      if (isClear(change) && isClear(beyondRest)) return { kind: "moved", change };
    }
    if (!isEnough(rest.before) || !tookLargerShare(own, all, comparisons)) return undefined;
    const change = estimate([own.after], [rest.before]);
    // Where the rest moved too, even roughly, the segment must have moved further than they did.
    const peersMoved =
      isEnough(rest.after) &&
      direction * (average(rest.after) - average(rest.before)) > (direction * change.value) / 2;
    const standsOut = !peersMoved || isClear(estimate([own.after], [rest.after]));
    if (!isClear(change) || !standsOut) return undefined;
    return { kind: sizeOf(own.before) === 0 ? "new" : "grew", change };
  }

  const meanOf = (group: Moments): Mean => ({
    count: countOf(group),
    avg: Number.isFinite(average(group)) ? roundScore(average(group) + centre) : null,
  });
  const ranked = segments.flatMap((own) => {
    const rest = { before: minus(all.before, own.before), after: peersOf(own) };
    const finding = isEnough(own.after) && classify(own, rest);
    if (!finding) return [];
    const othersChange = isEnough(rest.before, rest.after)
      ? average(rest.after) - average(rest.before)
      : null;
    // How much of the change would be gone without these runs.
    const effect = direction * (overall.value - (othersChange ?? 0));
    if (effect < LEAST_EFFECT * Math.abs(overall.value)) return [];
    const means = { before: meanOf(own.before), after: meanOf(own.after) };
    const cause = { ...own, ...finding, ...means, othersBefore: meanOf(rest.before), othersChange };
    return { cause, effect };
  });
  return ranked
    .sort((a, b) => b.effect - a.effect)
    .slice(0, MOST_CAUSES)
    .map(({ cause }) => cause);
}
