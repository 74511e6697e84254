import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { db, transaction } from "@/lib/platform/db/client";
import { keysetSlices } from "@/lib/platform/db/keyset-slices";
import { retireUnusedKeys } from "@/lib/query/analytics/retire";
import { projectsUnder } from "@/lib/query/projects/scorer";
import { countOpen, remainderOf } from "./backfill";

const RUNS_PER_FEED = 500;
const FEED_MS = 200;

/**
 * Queues the backfill's next runs, or ends it. Only a few wait at a time, so cancelling is quick.
 * Returns whether there is more to do at once.
 */
export async function advanceBackfill(evaluator: OnlineEvaluator, mayQueue: boolean) {
  const evaluatorId = evaluator.id;
  const backfill = await db().backfill.findUnique({ where: { evaluatorId, state: "running" } });
  if (!backfill) return false;
  let { step } = backfill;
  if (backfill.scanned) {
    if ((await countOpen(evaluatorId)) > 0) return false;
    const rescored = backfill.rescore ? await projectsUnder(evaluator.projectId) : [];
    for (const projectId of rescored) await retireUnusedKeys(projectId);
    await db().backfill.updateMany({ where: { evaluatorId, step }, data: { state: "done" } });
    return false;
  }
  if (!mayQueue) return false;

  const { period, wantedIn, after } = await remainderOf(evaluator, backfill);
  const deadline = performance.now() + FEED_MS;
  let fed = 0;
  for await (const slice of keysetSlices(period, "desc", after)) {
    const wanted = await wantedIn(slice.where);
    const queued = await transaction(async (tx) => {
      const { count } = await tx.backfill.updateMany({
        where: { evaluatorId, step, state: "running" },
        data: { place: slice.end ?? [], scanned: !slice.end, step: step + 1 },
      });
      if (count === 0) return undefined;
      const added = await tx.$executeRaw`
        INSERT INTO evaluations (run_id, evaluator_id, state, is_backfill)
        SELECT r.id, ${evaluatorId}::uuid, 'backlog', true FROM runs r WHERE ${wanted}
        ON CONFLICT (run_id, evaluator_id) DO UPDATE
        SET state = 'backlog', is_backfill = true, attempts = 0, state_at = excluded.state_at
        WHERE evaluations.state = evaluations.outcome`;
      await tx.backfill.updateMany({
        where: { evaluatorId },
        data: { queued: { increment: added } },
      });
      return added;
    });
    step++;
    fed += queued ?? RUNS_PER_FEED;
    if (fed >= RUNS_PER_FEED || performance.now() > deadline) break;
  }
  return true;
}
