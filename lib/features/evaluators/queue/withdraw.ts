import { appliedAmong } from "@/lib/features/evaluators/applied";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { type Db, db, transaction } from "@/lib/platform/db/client";
import { or, rows, type Sql, sql, uuids } from "@/lib/platform/db/sql";
import { ruleSql } from "@/lib/query/selection/rule";
import { IS_OPEN } from "./lease";

const RUNS_PER_SWEEP = 2000;

/** Takes back the jobs that match `which`. One that had finished before is as it was then. */
export async function withdraw(tx: Db, evaluatorId: string, which: Sql): Promise<void> {
  const own = sql`evaluator_id = ${evaluatorId}::uuid AND ${which}`;
  const restored = await rows<{ is_backfill: boolean }>(
    tx,
    sql`UPDATE evaluations SET state = outcome, state_at = finished_at, attempts = 1, lease = NULL
        WHERE ${own} AND outcome IS NOT NULL RETURNING is_backfill`,
  );
  const deleted = await rows<{ is_backfill: boolean }>(
    tx,
    sql`DELETE FROM evaluations WHERE ${own} RETURNING is_backfill`,
  );
  const decrement = [...restored, ...deleted].filter((job) => job.is_backfill).length;
  await tx.backfill.updateMany({ where: { evaluatorId }, data: { queued: { decrement } } });
}

/** Takes back the jobs of the runs that do not pass the rule as it now is, and gives the others. */
export async function withdrawUnmatched(evaluator: OnlineEvaluator, runIds: string[]) {
  if (runIds.length === 0) return runIds;
  const listed = sql`r.id = ANY(${uuids(runIds)})`;
  const fails: Sql[] = [];
  for (const { rule, book, inProject } of await appliedAmong(evaluator, listed)) {
    fails.push(sql`${inProject} AND (${await ruleSql(rule, book, inProject)}) IS NOT TRUE`);
  }
  const found = await rows<{ id: string }>(db(), sql`SELECT r.id FROM runs r WHERE ${or(fails)}`);
  if (found.length === 0) return runIds;
  const unmatched = new Set(found.map((run) => run.id));
  const waiting = sql`run_id = ANY(${uuids(unmatched)})
    AND (${IS_OPEN} AND (state <> 'running' OR state_at <= now())) IS TRUE`;
  await transaction((tx) => withdraw(tx, evaluator.id, waiting));
  return runIds.filter((id) => !unmatched.has(id));
}

/** Tests the front of the queue at once, so that counts follow an edit. The rest is tested in its turn. */
export async function sweepQueue(evaluator: OnlineEvaluator): Promise<void> {
  const waiting = await rows<{ id: string }>(
    db(),
    sql`SELECT run_id AS id FROM evaluations
        WHERE evaluator_id = ${evaluator.id}::uuid AND state IN ('queued', 'backlog')
        ORDER BY state, state_at LIMIT ${RUNS_PER_SWEEP}`,
  );
  await withdrawUnmatched(
    evaluator,
    waiting.map((run) => run.id),
  );
}
