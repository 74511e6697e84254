import { db } from "@/lib/db/client";
import { and, empty, join, rows, type Sql, sql } from "@/lib/db/sql";
import type { Selection } from "@/lib/runs/schema";
import { QUARTER, quarterOf } from "./mark";

export type Period = Omit<Selection, "filter">;

/**
 * The period's runs as a table `g`, with the columns of `run_sums`. Quarters that are stale or only
 * partly inside are read from `runs`, each run as a group of one, so the result is always current.
 */
export function groupsSql({ projectId, scope, from, to }: Period): Sql {
  const ends = [from, to].flatMap((end) => (end ? sql`${end}::timestamptz` : []));
  const within = and([
    sql`project_id = ${projectId}::uuid`,
    scope === "traces" && sql`is_head`,
    from !== undefined && sql`start_time >= ${from}::timestamptz`,
    to !== undefined && sql`start_time < ${to}::timestamptz`,
  ]);
  const cut = ends.reduce(
    (all, end) => sql`${all} UNION SELECT ${quarterOf(end)} WHERE ${quarterOf(end)} <> ${end}`,
    empty,
  );
  // OFFSET 0 keeps the planner to one index range for each quarter.
  return sql`(
    WITH unsummed AS (
      SELECT DISTINCT start_time AS quarter FROM stale_sums WHERE project_id = ${projectId}::uuid ${cut})
    SELECT start_time, runs, errors, scores, lowest, highest FROM run_sums
    WHERE ${within} AND start_time NOT IN (SELECT quarter FROM unsummed)
    UNION ALL
    SELECT run.* FROM unsummed, LATERAL (
      SELECT start_time, 1, (status = 'error')::int, scores, scores, scores FROM runs
      WHERE ${within} AND start_time >= quarter AND start_time < quarter + ${QUARTER} OFFSET 0) run
  ) g`;
}

export const countRuns = (condition: Sql) =>
  sql`coalesce(sum(g.runs) FILTER (WHERE ${condition}), 0)`;

/** Works out aggregates of `g` over the period, in one pass. */
export async function aggregate(period: Period, aggregates: Sql[]): Promise<(number | null)[]> {
  if (aggregates.length === 0) return [];
  const [result] = await rows<{ values: (number | null)[] }>(
    db(),
    sql`SELECT to_json(ARRAY[${join(aggregates)}]::float8[]) AS values FROM ${groupsSql(period)}`,
  );
  return result?.values ?? [];
}
