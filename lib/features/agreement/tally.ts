// Agreement from what was said of each run. Pages use it too, on a trial's results.
import { distinct, groupBy, sum } from "@/lib/base/collections";
import { correlation } from "@/lib/base/statistics/correlation";
import { around, aroundCorrelation } from "@/lib/base/statistics/interval";
import { type Cell, kappaOf } from "@/lib/base/statistics/kappa";
import type { Output } from "@/lib/query/scores/output";
import {
  type Category,
  categoryOf,
  majorityOf,
  meanOpinion,
  type Opinion,
  type Opinions,
} from "@/lib/query/scores/votes";
import type { Agreement, Tally, Word } from "./schema";

export const MOST_LABELS = { numbers: 20, texts: 50 };

type Pair = Pick<Opinions, "own" | "people">;

const BOOLEANS = [
  { label: "True", score: 1 },
  { label: "False", score: 0 },
];

export function categoriesOf(output?: Output | null): Category[] {
  if (output?.type === "boolean") return BOOLEANS;
  return output?.type === "category" ? output.categories : [];
}

/** Numbers count as labels where there are few, and they are whole or each comes several times. */
export function areLabels(cells: Cell[]): boolean {
  const labels = distinct(cells.flatMap(({ given, reference }) => [given, reference]));
  const numbers = labels.filter((label) => typeof label === "number");
  const isRepeated = sum(cells.map(({ count }) => count)) >= 4 * labels.length;
  const areFew = labels.length <= MOST_LABELS.texts && numbers.length <= MOST_LABELS.numbers;
  const isWhole = (side: "given" | "reference") =>
    cells.every((cell) => typeof cell[side] !== "number" || Number.isInteger(cell[side]));
  // Fractions against whole numbers are a score against labels.
  const areAlike = isWhole("given") === isWhole("reference");
  return labels.length > 0 && areFew && areAlike && (isRepeated || isWhole("given"));
}

export function ofLabels(cells: Cell[] | null): Pick<Agreement, "kappa" | "confusion"> {
  const kappa = cells && kappaOf(cells);
  if (!kappa) return { kappa, confusion: cells };
  const { value, low, high } = around(kappa.value, kappa.error);
  return { kappa: { value, low: Math.max(-1, low), high: Math.min(1, high) }, confusion: cells };
}

const cellsOf = (pairs: (Word | null)[][]): Cell[] =>
  [...groupBy(pairs, (pair) => JSON.stringify(pair)).values()].flatMap((same) => {
    const [given, reference] = same[0] ?? [];
    return given == null || reference == null ? [] : { given, reference, count: same.length };
  });

/** How the opinions of some runs are read. */
export interface Reading {
  /** A judge's category, or else the number. Where one side gives no numbers, the text. */
  wordOf(opinion: Opinion): Word | null;
  /** Labels go by the majority, and other numbers by their mean. */
  isLabels: boolean;
}

export function readingOf(runs: Pair[], output?: Output | null): Reading {
  const categories = categoriesOf(output);
  if (categories.length > 0) {
    return { wordOf: (it) => categoryOf(it, categories) ?? it.score ?? it.label, isLabels: true };
  }
  const isText = (["own", "people"] as const).some((side) => {
    const all = runs.flatMap((run) => run[side]);
    return all.length > 0 && all.every(({ score }) => score === null);
  });
  const wordOf = ({ score, label }: Opinion) => (isText ? label : (score ?? label));
  const pairs = runs.flatMap(({ own, people }) =>
    own.flatMap((given) => people.map((one) => [wordOf(given), wordOf(one)])),
  );
  return { wordOf, isLabels: areLabels(cellsOf(pairs)) };
}

/** Null where people split evenly over a label. */
export const verdictOf = (opinions: Opinion[], { wordOf, isLabels }: Reading): Word | null =>
  (isLabels ? null : meanOpinion(opinions)) ??
  majorityOf(opinions.flatMap((it) => wordOf(it) ?? []));

export function tally(runs: Pair[], reading: Reading): Tally {
  const says = (opinions: Opinion[]) => opinions.some((it) => reading.wordOf(it) !== null);
  const both = runs.filter(({ own, people }) => says(own) && says(people));
  const cells = cellsOf(
    both.map(({ own, people }) => [verdictOf(own, reading), verdictOf(people, reading)]),
  );
  const means = both
    .map(({ own, people }) => [meanOpinion(own), meanOpinion(people)])
    .filter((pair): pair is [number, number] => !pair.includes(null));
  const pearson = correlation(
    means.map(([given]) => given),
    means.map(([, reference]) => reference),
  );
  return {
    count: both.length,
    split: reading.isLabels ? both.length - sum(cells.map(({ count }) => count)) : 0,
    ...ofLabels(reading.isLabels ? cells : null),
    pearson: pearson === null ? null : aroundCorrelation(pearson, means.length),
  };
}

/** Each run's first two reviewers. More pairs from one run would make the interval too narrow. */
export const betweenPeople = (runs: Pair[]): Pair[] =>
  runs.flatMap(({ people }) => {
    const [first, second] = [...groupBy(people, ({ personId }) => personId).values()]
      .flatMap((theirs) => theirs.slice(-1))
      .slice(0, 2)
      .sort((a, b) => (a.personId ?? "").localeCompare(b.personId ?? ""));
    return first && second ? { own: [first], people: [second] } : [];
  });
