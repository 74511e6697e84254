import { type Columns, copyFrom, given } from "@/lib/db/given";
import { empty, type SqlClient, sql, uuids } from "@/lib/db/sql";
import { markStale } from "@/lib/sums/mark";

export async function updateRuns(tx: SqlClient, columns: Columns, runs: { id: string }[]) {
  if (runs.length === 0) return;
  // Within one statement, `runs` still reads as it was.
  const formerly = columns.start_time
    ? sql`UNION ALL SELECT project_id, start_time FROM runs WHERE id = ANY(${uuids(runs.map(({ id }) => id))})`
    : empty;
  await tx.$executeRaw`
    WITH updated AS (
      UPDATE runs SET ${copyFrom("given", columns)} FROM ${given({ id: "uuid", ...columns }, runs)}
      WHERE runs.id = given.id RETURNING runs.project_id, runs.start_time)
    ${markStale(sql`(SELECT * FROM updated ${formerly}) changed`)}`;
}
