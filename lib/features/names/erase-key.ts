import { reopenUnlabelled } from "@/lib/features/review/reopen";
import { outlastWrites } from "@/lib/platform/db/barrier";
import { type Db, db, transaction } from "@/lib/platform/db/client";
import { rows, sql, TRUE, uuids } from "@/lib/platform/db/sql";
import { lockRuns } from "@/lib/query/runs/lock";
import { refreshScores } from "@/lib/query/runs/refresh-scores";

export const RECORDS_PER_STEP = 2000;

/** Feedback has no index by key, so all of it is walked by run id. Returns whether any is left. */
async function eraseStep(tx: Db, projectId: string, key: string): Promise<boolean> {
  const [place] = await rows<{ start: string }>(
    tx,
    sql`SELECT erasing_from AS start FROM score_keys
        WHERE project_id = ${projectId}::uuid AND key = ${key} AND erasing_from IS NOT NULL FOR UPDATE`,
  );
  if (!place) return false;
  const [next] = await rows<{ start: string }>(
    tx,
    sql`SELECT run_id AS start FROM feedback WHERE run_id > ${place.start}::uuid
        ORDER BY run_id OFFSET ${RECORDS_PER_STEP} LIMIT 1`,
  );
  const holding = await rows<{ id: string }>(
    tx,
    sql`SELECT DISTINCT run_id AS id FROM feedback WHERE key = ${key}
          AND run_id >= ${place.start}::uuid AND ${next ? sql`run_id < ${next.start}::uuid` : TRUE}`,
  );
  const own = await rows<{ id: string }>(
    tx,
    sql`SELECT id FROM runs WHERE id = ANY(${uuids(holding.map(({ id }) => id))})
          AND (project_id = ${projectId}::uuid) IS TRUE`,
  );
  const runIds = own.map(({ id }) => id);
  await lockRuns(tx, runIds);
  const erased = await rows<{ id: string; queueId: string | null }>(
    tx,
    sql`DELETE FROM feedback WHERE run_id = ANY(${uuids(runIds)}) AND key = ${key}
        RETURNING id, queue_id AS "queueId"`,
  );
  await refreshScores(tx, runIds);
  await reopenUnlabelled(tx, erased);

  const where = { projectId, key };
  if (next) await tx.scoreKey.updateMany({ where, data: { erasingFrom: next.start } });
  else await tx.scoreKey.deleteMany({ where });
  return !!next;
}

/** Goes in short transactions, and frees the key's slot only once no run has a value in it. */
export async function eraseKey(projectId: string, key: string, stopping?: AbortSignal) {
  // A write that began before the key was marked may still put a value in its slot.
  await outlastWrites();
  while (!stopping?.aborted && (await transaction((tx) => eraseStep(tx, projectId, key))));
}

export async function finishDeletingKeys(stopping?: AbortSignal): Promise<void> {
  const marked = await db().scoreKey.findMany({ where: { erasingFrom: { not: null } } });
  for (const { projectId, key } of marked) await eraseKey(projectId, key, stopping);
}
