import type { Db } from "@/lib/db/client";
import { sql, uuids } from "@/lib/db/sql";
import { markStale } from "@/lib/sums/mark";

/** Removes all that the runs hold. Their ids stay for a while, to turn late writes away. */
export async function eraseRuns(tx: Db, runIds: string[]): Promise<void> {
  if (runIds.length === 0) return;
  const ids = uuids(runIds);
  await tx.$executeRaw(markStale(sql`(SELECT * FROM runs WHERE id = ANY(${ids})) erased`));
  await tx.$executeRaw`
    UPDATE runs SET deleted_at = now(), project_id = NULL, is_head = false, name = NULL,
      thread_id = NULL, scores = NULL, tags = NULL, metadata = NULL
    WHERE id = ANY(${ids})`;
  await tx.$executeRaw`DELETE FROM run_payloads WHERE run_id = ANY(${ids})`;
  await tx.$executeRaw`DELETE FROM attachments WHERE run_id = ANY(${ids})`;
  await tx.$executeRaw`DELETE FROM feedback WHERE run_id = ANY(${ids})`;
}
