import { and, type Sql, sql } from "@/lib/db/sql";
import { filterSql } from "@/lib/filters/to-sql";
import type { Scorebook } from "@/lib/scores/scorebook";
import type { Selection } from "./schema";

/** The condition on `runs r` that lists, counts and charts all share. */
export const selectionSql = (
  { projectId, scope, from, to, filter }: Selection,
  book: Scorebook,
): Sql =>
  and([
    sql`r.project_id = ${projectId}::uuid`,
    scope === "traces" && sql`r.is_head`,
    from !== undefined && sql`r.start_time >= ${from}::timestamptz`,
    to !== undefined && sql`r.start_time < ${to}::timestamptz`,
    filter && filterSql(filter, book),
  ]);
