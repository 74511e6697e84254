import type { Db } from "@/lib/db/client";
import { type Columns, copyFrom, empty, given, sql, uuids } from "@/lib/db/sql";
import { markStale } from "@/lib/sums/mark";

export async function updateRuns(tx: Db, columns: Columns, runs: { id: string }[]): Promise<void> {
  if (runs.length === 0) return;
  // The list of ids keeps the planner on the primary key while its statistics are young.
  const listed = sql`runs.id = ANY(${uuids(runs.map((run) => run.id))})`;
  // Within one statement, `runs` still reads as it was.
  const formerly = sql`UNION ALL SELECT project_id, start_time FROM runs WHERE ${listed}`;
  await tx.$executeRaw`
    WITH updated AS (
      UPDATE runs SET ${copyFrom("given", columns)} FROM ${given({ id: "uuid", ...columns }, runs)}
      WHERE runs.id = given.id AND ${listed}
      RETURNING runs.project_id, runs.start_time)
    ${markStale(sql`(SELECT * FROM updated ${columns.start_time ? formerly : empty}) changed`)}`;
}
