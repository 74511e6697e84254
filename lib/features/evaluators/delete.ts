import { type Db, db } from "@/lib/platform/db/client";
import { rows, sql, uuids } from "@/lib/platform/db/sql";
import { getEvaluator } from "./read";

const ROWS_PER_STEP = 2000;

/** Its scores stay on their runs. Its log is erased in the background. */
export async function deleteEvaluator(id: string, tx: Db = db()): Promise<void> {
  const where = { id: (await getEvaluator(id, tx)).id };
  await tx.evaluator.update({ where, data: { deletedAt: new Date() } });
}

export async function eraseDeletedLogs(stopping?: AbortSignal): Promise<void> {
  const where = { deletedAt: { not: null } };
  for (const { id } of await db().evaluator.findMany({ where, select: { id: true } })) {
    while (!stopping?.aborted) {
      const entries = await rows<{ id: string }>(
        db(),
        sql`SELECT run_id AS id FROM evaluations WHERE evaluator_id = ${id}::uuid
            ORDER BY state, state_at LIMIT ${ROWS_PER_STEP}`,
      );
      if (entries.length === 0) break;
      await db().$executeRaw`
        DELETE FROM evaluations
        WHERE evaluator_id = ${id}::uuid AND run_id = ANY(${uuids(entries.map((run) => run.id))})`;
    }
  }
}
