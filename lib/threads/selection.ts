import { and, raw, type Sql, sql } from "@/lib/db/sql";
import { filterSql } from "@/lib/filters/to-sql";
import type { Filter } from "@/lib/filters/tree";
import type { Scorebook } from "@/lib/scores/scorebook";
import type { Period } from "@/lib/time/range";

/** The threads that have a turn in the period, and in it a turn that passes each filter. */
export interface ThreadSelection extends Period {
  projectId: string;
  filters?: (Filter | undefined)[];
}

/** Whether the run aliased `alias` is a turn: the head of a trace that has a thread id. */
export function turnSql({ projectId, from, to }: ThreadSelection, alias = "r"): Sql {
  const run = raw(alias);
  return and([
    sql`${run}.project_id = ${projectId}::uuid AND ${run}.is_head AND ${run}.thread_id IS NOT NULL`,
    from !== undefined && sql`${run}.start_time >= ${from}::timestamptz`,
    to !== undefined && sql`${run}.start_time < ${to}::timestamptz`,
  ]);
}

/**
 * Whether the turn `r` stands for a selected thread, as its last in the period. Walking turns by
 * time then meets each thread once, so a page of threads needs no grouping of the whole project.
 */
export function standsForThread(selection: ThreadSelection, book: Scorebook): Sql {
  const siblings = sql`FROM runs s WHERE ${turnSql(selection, "s")} AND s.thread_id = r.thread_id`;
  const matches = (selection.filters ?? []).map(
    (filter) =>
      filter && sql`(SELECT true ${siblings} AND ${filterSql(filter, book, "s")} LIMIT 1)`,
  );
  return sql`CASE WHEN r.id = (SELECT s.id ${siblings} ORDER BY s.start_time DESC, s.id DESC LIMIT 1)
    THEN ${and(matches)} END`;
}
