import { db } from "@/lib/db/client";
import { and, empty, rows, type Sql, sql } from "@/lib/db/sql";
import { invalid } from "@/lib/errors";
import { filterSql } from "@/lib/filters/to-sql";
import { isCostly } from "@/lib/filters/tree";
import { keysetSlices } from "@/lib/runs/keyset-slices";
import type { Selection } from "@/lib/runs/schema";
import { selectionSql } from "@/lib/runs/selection";
import type { Scorebook } from "@/lib/scores/scorebook";
import { groupsSql } from "@/lib/sums/groups";
import { scanInSlices } from "@/lib/sums/slices";
import { type Metric, percentileOf, type Split } from "./metric";
import { checkMetric, groupTotalSql, runValueSql, splitSql } from "./metric-sql";

/** Some of the runs of one bucket that share a value of the split. Tallies can be pooled. */
export interface Tally {
  place: number;
  name: string | null;
  count: number;
  total: number;
  /** For a percentile, every run's value as a big-endian float. */
  values?: Uint8Array;
}

const QUARTER_MS = 15 * 60_000;
/** A split by an id has a tally for every run, and all of them would be held in memory. */
const MOST_SPLIT_TALLIES = 200_000;

/** Tallies the selection between each two `edges`: from the sums if they can tell, else by scan. */
export async function tally(
  query: Selection & { metric: Metric; split?: Split },
  book: Scorebook,
  edges: number[],
  mostSplitTallies = MOST_SPLIT_TALLIES,
): Promise<Tally[]> {
  const { metric, split, filter, ...period } = query;
  checkMetric(metric, book);
  const cuts = edges.slice(1, -1);
  const cutsSql = sql`${`{${cuts.map((ms) => new Date(ms).toISOString()).join()}}`}::timestamptz[]`;
  const values =
    percentileOf(metric) === undefined ? empty : sql`, string_agg(float8send(total), '') AS values`;
  // OFFSET 0 has each score worked out once, and not once for each aggregate.
  const tallyOf = (source: Sql) =>
    rows<Tally>(
      db(),
      sql`SELECT width_bucket(start_time, ${cutsSql}) AS place, ${split ? sql`name` : sql`NULL::text AS name`},
            sum(runs)::int AS count, sum(total) AS total ${values}
          FROM (${source} OFFSET 0) source(start_time, runs, total, name)
          WHERE total IS NOT NULL GROUP BY ${split ? sql`1, 2` : sql`1`}`,
    );

  const summed = groupTotalSql(metric, book);
  if (summed && !filter && !split && cuts.every((ms) => ms % QUARTER_MS === 0)) {
    return tallyOf(sql`SELECT g.start_time, g.runs, ${summed}, NULL FROM ${groupsSql(period)}`);
  }

  // Saying that the run has scores lets the index that covers them answer.
  const scored = metric.kind === "score" && period.scope === "runs" && sql`r.scores IS NOT NULL`;
  let held = 0;
  async function scan(...where: Sql[]) {
    const tallies = await tallyOf(
      sql`SELECT r.start_time, 1, ${runValueSql(metric, period.scope, book)}, ${splitSql(split)}
          FROM runs r WHERE ${and([scored, ...where])}`,
    );
    held += tallies.length;
    if (split && held > mostSplitTallies) {
      throw invalid("split", "It has too many values to chart. Narrow the time range or filter.");
    }
    return tallies;
  }
  if (!filter || !isCostly(filter)) {
    return scanInSlices(query, (slice) => scan(selectionSql(slice, book)));
  }
  const found: Tally[][] = [];
  for await (const slice of keysetSlices(selectionSql(period, book), "asc")) {
    found.push(await scan(slice.where, filterSql(filter, book)));
  }
  return found.flat();
}
