import { sum } from "@/lib/collections";
import { contributionOf } from "@/lib/composites/linear-form";
import type { Composite } from "@/lib/composites/schema";
import { db } from "@/lib/db/client";
import { join, or, rows, type Sql, sql } from "@/lib/db/sql";
import type { Selection } from "@/lib/runs/schema";
import type { Scorebook } from "@/lib/scores/scorebook";
import { scoredSql } from "@/lib/scores/scored-sql";
import { groupHas } from "@/lib/scores/stats";
import { roundScore } from "@/lib/scores/value";
import { groupsSql } from "@/lib/sums/groups";
import { scanInSlices } from "@/lib/sums/slices";

/** Runs of one bucket that have some of a composite's keys, and lack the same parts. */
export interface PartTotals {
  place: number;
  runs: number;
  /** For each part. Null where the runs lack it. */
  totals: (number | null)[];
}

export const keysUnder = (book: Scorebook, { name }: Composite) => [
  ...book.formOf(name).coefficients.keys(),
];

/** Parts the selection at the `cuts`. Without a filter, the stored sums answer. */
export function readPartTotals(
  selection: Selection,
  book: Scorebook,
  composite: Composite,
  cuts: string[] = [],
): Promise<PartTotals[]> {
  const totals = composite.parts.map(({ key }) => book.totalSql(book.formOf(key)));
  const totalsOf = (groups: Sql) =>
    rows<PartTotals>(
      db(),
      sql`SELECT width_bucket(g.start_time, ${`{${cuts.join()}}`}::timestamptz[]) AS place,
            sum(g.runs)::int AS runs, to_json(ARRAY[${join(totals.map((total) => sql`sum(${total})`))}]) AS totals
          FROM ${groups} WHERE ${or(keysUnder(book, composite).map((key) => groupHas(book, key)))}
          GROUP BY 1, ${join(totals.map((total) => sql`${total} IS NULL`))}`,
    );
  if (!selection.filter) return totalsOf(groupsSql(selection));
  return scanInSlices(selection, (slice) =>
    totalsOf(
      sql`(SELECT r.start_time, 1 AS runs, r.scores FROM runs r WHERE ${scoredSql(slice, book)}) g`,
    ),
  );
}

export const runsIn = (groups: PartTotals[]) => sum(groups.map(({ runs }) => runs));

/** Over the runs that have every part, so that the contributions add up to the mean. */
export function meansOf(composite: Composite, groups: PartTotals[]) {
  const scored = groups.filter(({ totals }) => !totals.includes(null));
  const count = runsIn(scored);
  if (count === 0) return { count, avg: null, parts: [] };
  const parts = composite.parts.map((part, index) => {
    const mean = sum(scored.map(({ totals }) => totals[index] ?? 0)) / count;
    return { key: part.key, mean, contribution: contributionOf(part, composite, mean) };
  });
  return { count, avg: roundScore(sum(parts.map((part) => part.contribution))), parts };
}
