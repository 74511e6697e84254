import { sum } from "@/lib/base/collections";
import { and, join, type Sql, sql } from "@/lib/platform/db/sql";
import { OUTCOME } from "@/lib/query/analytics/figures";
import type { Composite } from "@/lib/query/scores/composite";
import { weighted, when } from "@/lib/query/scores/expression";
import { ONE, ZERO } from "@/lib/query/scores/formula";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import { rounded } from "@/lib/query/scores/value";
import { hasGates, type TermChange, termsOf } from "./terms";

/** Some runs as `r`, with their `score` and `outcome`. Testing the score here would have it worked out twice. */
export const withScoreSql = (runs: Sql, { name }: Composite, book: Scorebook) =>
  sql`FROM (SELECT r.*, ${book.sql(name)} AS score, ${OUTCOME} ${runs} AND ${book.mayHave([name])}) r`;

/** Whether a run's parts gave it its `score`. */
export const byParts = (scoresFailures: boolean) =>
  and([sql`score IS NOT NULL`, scoresFailures && sql`outcome <> 'error'`]);

function meansSql(values: Sql[], { name }: Composite, book: Scorebook): Sql {
  const counted = byParts(book.scoresFailures(name));
  return sql`[${join(values.map((value) => sql`avg(CASE WHEN ${counted} THEN ${value} END)`))}]`;
}

/** What each part adds to the score of the run `r`, and then what gates take away. */
export function amountsOf(composite: Composite, book: Scorebook): Sql[] {
  const { parts, gatesHold, gated, ungated } = book.formulas.stepsOf(composite);
  const lost = when(
    [[gatesHold, ONE]],
    ZERO,
    weighted([
      [gated, 1],
      [ungated, -1],
    ]),
  );
  const amounts = [
    ...parts.map(({ contribution }) => contribution),
    ...(hasGates(composite) ? [lost] : []),
  ];
  return amounts.map((amount) => book.toSql(amount));
}

/** Each part's own value, and then whether the run fails a gate. */
export function valuesOf(composite: Composite, book: Scorebook): Sql[] {
  const { parts, gatesHold } = book.formulas.stepsOf(composite);
  const values = parts.map(({ value }) => value);
  const failsGate = weighted([[gatesHold, -1]], 1);
  return (hasGates(composite) ? [...values, failsGate] : values).map((it) => book.toSql(it));
}

export const contributionsSql = (composite: Composite, book: Scorebook) =>
  meansSql(amountsOf(composite, book), composite, book);

export const termMeansSql = (composite: Composite, book: Scorebook) =>
  meansSql(valuesOf(composite, book), composite, book);

/** Failures account for the gap between the mean and that of the other traces. */
export function withFailures(amounts: (number | null)[], mean: number, scoresFailures: boolean) {
  const known = amounts.map((amount) => amount ?? 0);
  return scoresFailures ? [...known, mean - sum(known)] : known;
}

/** The means of `valuesOf` and `amountsOf` over a group. */
export interface TermMeans extends Record<"means" | "contributions", (number | null)[]> {
  failureRate: number | null;
}

/** Shares out the `change` of a composite's mean from one group to another. */
export function shareOut(
  change: number,
  [before, after]: [TermMeans, TermMeans],
  composite: Composite,
  scoresFailures: boolean,
): TermChange[] {
  // Where every trace of a group failed, no part can have moved.
  const moved = after.contributions.map((amount, index) => {
    const earlier = before.contributions[index];
    return amount === null || earlier == null ? 0 : amount - earlier;
  });
  const shares = withFailures(moved, change, scoresFailures);
  const meanIn = ({ means, failureRate }: TermMeans, index: number) =>
    rounded([...means, failureRate][index]);
  return termsOf(composite, scoresFailures).map((term, index) => ({
    ...term,
    before: meanIn(before, index),
    after: meanIn(after, index),
    change: shares[index] ?? 0,
  }));
}
