import { distinct, groupBy } from "@/lib/collections";
import { type Db, db, transaction } from "@/lib/db/client";
import { instant, raw, rows, sql } from "@/lib/db/sql";
import type { Instant } from "@/lib/time/instant";
import { QUARTER } from "./mark";

const QUARTERS_PER_STEP = 24;
// A quarter that is still being written would only go stale again.
const QUIET_MS = 3000;
const REFRESH_LOCK = 7_120_001;

/** Sums are recomputed and never adjusted, since subtracting from a float leaves errors behind. */
async function recompute(tx: Db, projectId: string, starts: Instant[]): Promise<void> {
  const slots = await tx.scoreKey.count({ where: { projectId } });
  const bySlot = (aggregate: string) => {
    const each = Array.from({ length: slots }, (_, index) => `${aggregate}(scores[${index + 1}])`);
    return raw(`ARRAY[${each.join(", ")}]::float8[]`);
  };
  const quarters = sql`${`{${starts.join()}}`}::timestamptz[]`;
  await tx.$executeRaw`
    DELETE FROM run_sums WHERE project_id = ${projectId}::uuid AND start_time = ANY(${quarters})`;
  await tx.$executeRaw`
    INSERT INTO run_sums (project_id, start_time, place, runs, errors, is_head, scores, lowest, highest)
    SELECT ${projectId}::uuid, quarter, sums.* FROM unnest(${quarters}) quarter, LATERAL (
      SELECT row_number() OVER (), count(*), count(*) FILTER (WHERE status = 'error'), is_head,
        ${bySlot("sum")}, ${bySlot("min")}, ${bySlot("max")}
      FROM runs
      WHERE project_id = ${projectId}::uuid AND start_time >= quarter AND start_time < quarter + ${QUARTER}
      GROUP BY is_head, cardinality(scores), array_positions(scores, NULL)) sums`;
}

const takeTurn = (tx: Db) => tx.$executeRaw`SELECT pg_advisory_xact_lock(${REFRESH_LOCK})`;

/** Takes the marks first, so a write that the recount misses leaves a mark of its own. */
function refreshStep(quietMs: number): Promise<number> {
  return transaction(async (tx) => {
    await takeTurn(tx);
    const taken = await rows<{ project_id: string; start: Instant }>(
      tx,
      sql`DELETE FROM stale_sums WHERE (project_id, start_time) IN (
            SELECT project_id, start_time FROM stale_sums GROUP BY 1, 2
            HAVING max(marked_at) <= now() - ${quietMs} * interval '1 millisecond'
            LIMIT ${QUARTERS_PER_STEP})
          RETURNING project_id, ${instant("start_time")} AS start`,
    );
    for (const [projectId, marks] of groupBy(taken, (mark) => mark.project_id)) {
      await recompute(tx, projectId, distinct(marks.map((mark) => mark.start)));
    }
    return taken.length;
  });
}

async function dropRepeatedMarks(tx: Db): Promise<void> {
  await takeTurn(tx);
  await tx.$executeRaw`
    DELETE FROM stale_sums WHERE id IN (
      SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY project_id, start_time ORDER BY id DESC) AS age
        FROM stale_sums) marks
      WHERE age > 1)`;
}

/** Brings stale sums up to date. Reads are exact without this, only slower. */
export async function refreshSums(stopping?: AbortSignal, quietMs = QUIET_MS): Promise<void> {
  if (!(await db().staleSum.findFirst({ select: { id: true } }))) return;
  await transaction(dropRepeatedMarks);
  while (!stopping?.aborted && (await refreshStep(quietMs)) > 0);
}
