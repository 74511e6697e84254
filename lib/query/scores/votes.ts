// What several opinions of one run come to.
import { groupBy } from "@/lib/base/collections";
import { meanScore } from "./value";

/** It has a score, a label or both. */
export interface Opinion {
  score: number | null;
  label: string | null;
  reason?: string | null;
  /** Missing for Add feedback with sign-in off, all of which counts as one person's. */
  personId?: string | null;
  /** Of the evaluator that gave it. */
  version?: number | null;
}

export interface Opinions {
  /** An evaluator's, or else the API's, before any correction. */
  own: Opinion[];
  /** Reviewers' labels, or else other feedback from the app. */
  people: Opinion[];
  /** People correct only what is wrong, so these say nothing of how often that is. */
  corrections: Opinion[];
}

export type Category = Pick<Opinion, "score"> & { label: string };

export const meanOpinion = (opinions: Opinion[]) =>
  meanScore(opinions.flatMap(({ score }) => score ?? []));

/** The value that comes most often. Null where none does. */
export function majorityOf<Value>(values: Value[]): Value | null {
  const groups = [...groupBy(values, (value) => value).values()];
  const [first = [], second = []] = groups.sort((a, b) => b.length - a.length);
  return first.length > second.length ? (first[0] as Value) : null;
}

/** The category of that name, or else the only one with that score. */
export function categoryOf({ score, label }: Opinion, categories: Category[]) {
  const named = categories.find((one) => one.label === label);
  const alike = categories.find((one) => one.label.toLowerCase() === label?.toLowerCase());
  const [scored, rival] = categories.filter((one) => score !== null && one.score === score);
  return (named ?? alike ?? (rival ? undefined : scored))?.label;
}
