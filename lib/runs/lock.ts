import type { Db } from "@/lib/db/client";
import { type Columns, columnNames, given, rows, sql } from "@/lib/db/sql";
import { markStale } from "@/lib/sums/mark";

/**
 * Inserts the rows that are new and locks the others, leaving them unchanged. Going in id order
 * keeps writers from deadlocking. Returns the ids that were inserted.
 */
export async function insertOrLock(tx: Db, columns: Columns, runs: object[]): Promise<Set<string>> {
  const inserted = await rows<{ id: string }>(
    tx,
    sql`WITH inserted AS (
          INSERT INTO runs (${columnNames(columns)})
          SELECT * FROM ${given(columns, runs)} ORDER BY id
          ON CONFLICT (id) DO UPDATE SET is_head = false WHERE false
          RETURNING id, project_id, start_time),
        marked AS (${markStale(sql`inserted`)})
        SELECT id FROM inserted`,
  );
  return new Set(inserted.map((run) => run.id));
}

export const placeholder = (id: string) => ({
  id,
  trace_id: id,
  is_head: false,
  adds_tokens: false,
  received_at: new Date(),
});

/** Locks runs, whether or not they have arrived. The row with a trace's id locks the trace. */
export const lockRuns = (tx: Db, ids: string[]) =>
  insertOrLock(tx, { id: "uuid", trace_id: "uuid" }, [...new Set(ids)].map(placeholder));
