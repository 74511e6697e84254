// A group's mean and its error, from sums over clusters: sets of runs that are not independent
// evidence, such as the turns of a thread. A run that stands alone is a cluster of one.
import { sum } from "@/lib/base/collections";

/**
 * Scores are less a common centre, so that products keep their precision. The last three are there
 * only where failures have a score of their own, which the first two then leave out.
 */
export type Sums = [
  total?: number,
  scored?: number,
  failedTotal?: number,
  failed?: number,
  successes?: number,
];

/** Over all clusters, the sum of each of one's `Sums` times each of another's. */
export type Products = number[][];

export interface Moments {
  sums: Sums;
  products: Products;
  /** The lowest and the highest score. */
  range: [number, number];
  /** For a part of a larger group: the products of that group's sums and its own. */
  withWhole?: Products;
}

export const NO_RUNS: Moments = { sums: [], products: [], range: [0, 0] };

const cell = (products: Products, row: number, column: number) => products[row]?.[column] ?? 0;

/** What is left of a group without a part of it, which may share clusters with the rest. */
export function minus(whole: Moments, { sums, products, withWhole = products }: Moments): Moments {
  return {
    sums: whole.sums.map((value = 0, index) => value - (sums[index] ?? 0)) as Sums,
    products: whole.products.map((row, i) =>
      row.map(
        (value, j) => value - cell(withWhole, i, j) - cell(withWhole, j, i) + cell(products, i, j),
      ),
    ),
    range: whole.range,
  };
}

/** The runs that have a score. */
export const countOf = ({ sums: [, scored = 0, , failed = 0] }: Moments) => scored + failed;

/** The runs that the scores stand for. */
export const sizeOf = ({ sums: [, scored = 0, , failed = 0, successes = 0] }: Moments) =>
  failed + Math.max(scored, successes);

/** Picks the scores that a mean rests on: where only some successes are scored, those. */
export const evidenceIn = (group: Moments) =>
  sizeOf(group) > countOf(group) ? [0, 1] : [0, 1, 0, 1];

export const sumOf = ({ sums }: Moments, factors: number[]) =>
  sum(factors.map((factor, index) => factor * (sums[index] ?? 0)));

/** Each success counts as the mean of the scored ones, as in every other figure. */
export function average({ sums }: Moments): number {
  const [total = 0, scored = 0, failedTotal = 0, failed = 0, successes = 0] = sums;
  if (failed === 0) return total / scored;
  return (failedTotal + (successes && (successes * total) / scored)) / (failed + successes);
}

/** How the mean moves with each of the sums. */
export function slopesOf(group: Moments): number[] {
  const [total = 0, scored = 0, , failed = 0, successes = 0] = group.sums;
  const ofScored = scored && total / scored;
  if (failed === 0) return [1 / scored, -ofScored / scored];
  const [mean, stretch] = [average(group), scored && successes / scored];
  const slopes = [stretch, -stretch * ofScored, 1, -mean, ofScored - mean];
  return slopes.map((slope) => slope / (failed + successes));
}

/** Adds up terms, of which nothing but rounding is left where they cancel. */
export function net(terms: number[]): number {
  const total = sum(terms);
  return Math.abs(total) > 1e-11 * sum(terms.map(Math.abs)) ? total : 0;
}

export const between = (left: number[], products: Products, right = left) =>
  net(left.flatMap((a, i) => right.map((b, j) => a * b * cell(products, i, j))));

/** How many clusters of equal size the group is worth (Kish). */
export function clustersOf(group: Moments): number {
  const evidence = evidenceIn(group);
  return sumOf(group, evidence) ** 2 / between(evidence, group.products) || 0;
}

/** Whether any cluster has more than one score. */
export const hasClusters = (group: Moments) =>
  clustersOf(group) < sumOf(group, evidenceIn(group)) - 1e-6;

/** Clusters lie closer to their own mean than to the true one. */
export const correctionOf = (group: Moments) => 1 / (1 - 1 / clustersOf(group));

/** The variance of the mean. */
export const varianceOf = (group: Moments) =>
  Math.max(0, between(slopesOf(group), group.products)) * correctionOf(group);
