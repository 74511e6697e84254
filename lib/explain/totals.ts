import { sum } from "@/lib/collections";
import { contributionOf } from "@/lib/composites/linear-form";
import type { Composite } from "@/lib/composites/schema";
import { db } from "@/lib/db/client";
import { join, or, rows, sql } from "@/lib/db/sql";
import type { Period, Selection } from "@/lib/runs/schema";
import { scanRuns } from "@/lib/scans/scan";
import { any } from "@/lib/scans/value";
import type { Scorebook } from "@/lib/scores/scorebook";
import { hasScore } from "@/lib/scores/scored";
import { groupHas } from "@/lib/scores/stats";
import { roundScore } from "@/lib/scores/value";
import { placeAmong } from "@/lib/statistics/histogram";
import { groupsSql, placeSql } from "@/lib/sums/groups";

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

async function fromSums(period: Period, book: Scorebook, composite: Composite, cuts: number[]) {
  const totals = composite.parts.map(({ key }) => book.totalSql(book.formOf(key)));
  return rows<PartTotals>(
    db(),
    sql`SELECT ${placeSql(cuts)} AS place, sum(g.runs)::int AS runs,
          to_json(ARRAY[${join(totals.map((total) => sql`sum(${total})`))}]) AS totals
        FROM ${await groupsSql(period)}
        WHERE ${or(keysUnder(book, composite).map((key) => groupHas(book, key)))}
        GROUP BY 1, ${join(totals.map((total) => sql`${total} IS NULL`))}`,
  );
}

async function fromScan(
  selection: Selection,
  book: Scorebook,
  composite: Composite,
  cuts: number[],
) {
  const wanted = {
    numbers: composite.parts.map(({ key }) => book.unrounded(key)),
    only: any(keysUnder(book, composite).map((key) => hasScore(book.score(key)))),
  };
  const placeOf = placeAmong(cuts);
  const byPlace: Map<number, { place: number; runs: number; totals: Float64Array }>[] = [];
  await scanRuns(selection, book, wanted, (time, parts) => {
    const place = placeOf(time);
    // A bit for each missing part. A float holds more bits than a composite has parts.
    let missing = 0;
    for (let at = 0; at < parts.length; at++)
      missing = 2 * missing + Number(Number.isNaN(parts[at]));
    byPlace[place] ??= new Map();
    let group = byPlace[place].get(missing);
    if (!group) {
      group = { place, runs: 0, totals: new Float64Array(parts.length) };
      byPlace[place].set(missing, group);
    }
    group.runs++;
    addTo(group.totals, parts);
  });
  return byPlace
    .flatMap((groups) => [...groups.values()])
    .map(({ totals, ...group }) => ({
      ...group,
      totals: [...totals].map((total) => (Number.isNaN(total) ? null : total)),
    }));
}

function addTo(totals: Float64Array, values: Float64Array): void {
  for (let at = 0; at < values.length; at++) {
    totals[at] = (totals[at] as number) + (values[at] as number);
  }
}

/** Parts the selection at the `cuts`, in microseconds. Without a filter, the stored sums answer. */
export const readPartTotals = (
  selection: Selection,
  book: Scorebook,
  composite: Composite,
  cuts: number[] = [],
): Promise<PartTotals[]> =>
  (selection.filter ? fromScan : fromSums)(selection, book, composite, cuts);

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
