import { sum } from "@/lib/base/collections";
import { criticalValue, tailOf } from "./critical-value";
import {
  average,
  between,
  clustersOf,
  correctionOf,
  evidenceIn,
  type Moments,
  net,
  type Products,
  sizeOf,
  slopesOf,
  sumOf,
  varianceOf,
} from "./moments";

/** A difference of means, give or take `margin`. That is infinite where a group is one cluster. */
export interface Estimate {
  value: number;
  margin: number;
}

export interface Setting {
  /** The groups that show how much scores vary. */
  like: Moments[];
  confidence?: number;
  /** How many intervals must hold together. */
  comparisons?: number;
  /** Of one group that is taken and one that is added: the products of their sums, in that order. */
  shared?: Products;
}

/** Means agree only this closely, so a smaller difference is none. */
const PRECISION = 2e-9;

/** What two groups have in common, where a cluster has runs in both or a run is in both. */
function overlapOf(a: Moments, b: Moments, shared: Products) {
  const [inA, inB] = [evidenceIn(a), evidenceIn(b)];
  const [apart, both] = [
    between(inA, a.products) + between(inB, b.products),
    2 * between(inA, shared, inB),
  ];
  return {
    covariance:
      between(slopesOf(a), shared, slopesOf(b)) * Math.sqrt(correctionOf(a) * correctionOf(b)),
    clusters: (sumOf(a, inA) + sumOf(b, inB)) ** 2 / (apart + both),
    /** 1 where every cluster has as much in one as in the other. */
    pairing: both / apart,
  };
}

/**
 * A small group may have missed the rare scores, and so look steadier than it is. This is what it
 * lacks of the variance that the other groups suggest, as far as so few clusters could have hidden it.
 */
function unseenVariance(group: Moments, like: Moments[], reach: number): number {
  const others = like.filter((other) => other !== group && clustersOf(other) > 1);
  if (others.length === 0) return 0;
  const suggested = Math.min(...others.map((it) => varianceOf(it) * sizeOf(it))) / sizeOf(group);
  const farthest = Math.max(
    ...like.flatMap(({ range }) => range.map((end) => Math.abs(end - average(group)))),
  );
  const hidden = ((reach * farthest) / clustersOf(group)) ** 2;
  return Math.max(0, Math.min(hidden, suggested - varianceOf(group)));
}

/** The means of some groups less those of others, with a cluster-robust interval. */
export function difference(added: Moments[], taken: Moments[], setting: Setting): Estimate {
  const { like, confidence, comparisons, shared } = setting;
  const groups = [...added, ...taken];
  const value = sum(added.map(average)) - sum(taken.map(average));
  if (!groups.every((group) => clustersOf(group) > 1 + 1e-9)) return { value, margin: Infinity };

  const [[a], [b]] = [taken, added];
  const { covariance, clusters, pairing } =
    shared && a && b
      ? overlapOf(a, b, shared)
      : { covariance: 0, clusters: sum(groups.map(clustersOf)), pairing: 0 };
  const reachAt = (freedom: number) => criticalValue(freedom, comparisons, confidence);
  const own = groups.map((group) => ({
    // Paired groups had the same chance to show a rare score.
    variance: varianceOf(group) + (1 - pairing) * unseenVariance(group, like, reachAt(Infinity)),
    freedom: clustersOf(group) - 1,
  }));
  const variances = own.map(({ variance }) => variance);
  const error = Math.sqrt(Math.max(0, net([...variances, -2 * covariance])));
  if (error < PRECISION / 100) {
    // Clusters that all agree prove only that no more than this share of others would not.
    const share = 1 - tailOf(comparisons, confidence) ** (1 / clusters);
    const span = Math.max(...like.map(({ range: [low, high] }) => high - low)) || 1;
    return { value, margin: share * (Math.abs(value) > PRECISION ? 2 * Math.abs(value) : span) };
  }
  const welch =
    sum(variances) ** 2 / sum(own.map(({ variance, freedom }) => variance ** 2 / freedom));
  return { value, margin: reachAt(Math.min(welch, clusters - 1)) * error + PRECISION };
}

/** A difference this many margins of a 95% interval wide is found four times in five. */
const FOUND_MOSTLY = 1.43;

/** About how many more `runs` would show an unclear difference, if it is real. Null where there is none. */
export function moreNeeded({ value, margin }: Estimate, runs: number): number | null {
  if (Math.abs(value) < PRECISION || Math.abs(value) > margin || margin === Infinity) return null;
  const more = runs * (((FOUND_MOSTLY * margin) / value) ** 2 - 1);
  return Number(Math.ceil(more).toPrecision(2));
}
