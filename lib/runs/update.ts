import type { Db } from "@/lib/db/client";
import { type Columns, copyFrom, given, uuids } from "@/lib/db/sql";

export async function updateRuns(tx: Db, columns: Columns, runs: { id: string }[]): Promise<void> {
  if (runs.length === 0) return;
  // The list of ids keeps the planner on the primary key while its statistics are young.
  await tx.$executeRaw`
    UPDATE runs SET ${copyFrom("given", columns)}
    FROM ${given({ id: "uuid", ...columns }, runs)}
    WHERE runs.id = given.id AND runs.id = ANY(${uuids(runs.map((run) => run.id))})`;
}
