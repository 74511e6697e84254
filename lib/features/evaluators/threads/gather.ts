// Ingest queues every turn that finishes. This makes of them one job for each thread, on its latest.

import { groupBy } from "@/lib/base/collections";
import { appliedTo } from "@/lib/features/evaluators/applied";
import { type Claim, heldSql, type Job } from "@/lib/features/evaluators/queue/lease";
import { SUPERSEDED } from "@/lib/features/evaluators/queue/outcome";
import { withdraw } from "@/lib/features/evaluators/queue/withdraw";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { type Db, db, transaction } from "@/lib/platform/db/client";
import { rows, type Sql, sql, TRUE, uuids } from "@/lib/platform/db/sql";
import { lockRuns } from "@/lib/query/runs/lock";
import { idsOf } from "@/lib/query/runs/page";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { timeToIdle } from "./idle";
import { matchingThreads, readTurns } from "./turns";

const RETRY_MS = 1000;

const among = (turns: { id: string }[]) => sql`r.id = ANY(${uuids(idsOf(turns))})`;

/** Puts jobs back untried. One of a backfill becomes live, so that the backfill can end. */
const putOff = (tx: Db, held: Claim, ms: number) => tx.$executeRaw`
  UPDATE evaluations SET lease = NULL, state = 'queued', is_backfill = false, attempts = attempts - 1,
    state_at = now() + make_interval(secs => ${ms / 1000}::float8)
  WHERE ${heldSql(held)}`;

/** A worker that holds one of these jobs loses it, and so cannot store a verdict that is out of date. */
const supersede = (
  tx: Db,
  evaluatorId: string,
  turns: { id: string }[],
  which: Sql,
) => tx.$executeRaw`
  INSERT INTO evaluations (run_id, evaluator_id, state, outcome, finished_at)
  SELECT r.id, ${evaluatorId}::uuid, ${SUPERSEDED}, ${SUPERSEDED}, now() FROM runs r
  WHERE ${among(turns)} AND (r.project_id IS NOT NULL) IS TRUE
  ON CONFLICT (run_id, evaluator_id) DO UPDATE
  SET state = excluded.state, outcome = excluded.outcome, finished_at = excluded.finished_at,
    lease = NULL, scores = NULL, reason = NULL, notes = NULL
  WHERE evaluations.state <> excluded.state AND ${which}`;

/** Moves earlier turns' jobs to the latest, which may have been scored before they arrived. */
async function handOver(tx: Db, held: Claim, latestId: string): Promise<void> {
  const { evaluatorId, jobs } = held;
  await tx.$executeRaw`
    INSERT INTO evaluations (run_id, evaluator_id, state)
    VALUES (${latestId}::uuid, ${evaluatorId}::uuid, 'queued')
    ON CONFLICT (run_id, evaluator_id) DO UPDATE
    SET state = 'queued', state_at = excluded.state_at, is_backfill = false, attempts = 0
    WHERE evaluations.state = evaluations.outcome`;
  const where = { runId: latestId, evaluatorId, state: "running" };
  // Its worker may have read the thread without these turns.
  if ((await tx.evaluation.count({ where })) > 0) await putOff(tx, held, RETRY_MS);
  else
    await supersede(
      tx,
      evaluatorId,
      jobs.map(({ runId }) => ({ id: runId })),
      TRUE,
    );
}

/** Settles the held jobs of one thread, and gives the one to score now, if any. */
async function gatherThread(tx: Db, evaluator: OnlineEvaluator, threadId: string, held: Claim) {
  const { id, projectId, filter, idleSeconds } = evaluator;
  const turns = await readTurns(projectId, threadId, tx);
  // Ingest and verdicts take the same locks before they touch these jobs.
  await lockRuns(
    tx,
    turns.flatMap((turn) => [turn.id, turn.traceId]),
  );
  if ((await rows(tx, sql`SELECT run_id FROM evaluations WHERE ${heldSql(held)}`)).length === 0)
    return;

  const finished = turns.filter(({ isPending }) => !isPending);
  const latest = finished.pop();
  const matches = async () =>
    (await matchingThreads(evaluator, await loadScorebook(projectId, tx), among(turns), tx))
      .length > 0;
  if (!latest || (filter && !(await matches())))
    return void (await withdraw(tx, id, heldSql(held)));

  const job = held.jobs.find(({ runId }) => runId === latest.id);
  if (!job) return void (await handOver(tx, held, latest.id));
  const others = held.jobs.filter((other) => other !== job).map(({ runId }) => ({ id: runId }));
  if (others.length > 0) await supersede(tx, id, others, TRUE);

  const wait = timeToIdle(turns, idleSeconds ?? 0, job.isBackfill);
  if (wait === 0) {
    await supersede(tx, id, finished, TRUE);
    return job;
  }
  // The last verdict stays in the log until there is a new one.
  await supersede(tx, id, finished, sql`evaluations.state IN ('queued', 'backlog')`);
  await putOff(tx, { ...held, jobs: [job] }, wait);
}

/** Keeps, of the held jobs, those on the latest turn of a thread that matches and is idle. */
export async function gatherThreads(evaluator: OnlineEvaluator, held: Claim): Promise<Claim> {
  const heads = await rows<{ id: string; threadId: string | null; projectId: string | null }>(
    db(),
    sql`SELECT r.id, r.thread_id AS "threadId", r.project_id AS "projectId" FROM runs r
        WHERE r.id = ANY(${uuids(held.jobs.map(({ runId }) => runId))})`,
  );
  const byId = new Map(heads.map((head) => [head.id, head]));
  // Experiments on one dataset may well use the same thread ids.
  const threadOf = ({ runId }: Job) => `${byId.get(runId)?.projectId} ${byId.get(runId)?.threadId}`;
  const ready: Job[] = [];
  for (const jobs of groupBy(held.jobs, threadOf).values()) {
    const { threadId, projectId } = byId.get(jobs[0]?.runId ?? "") ?? {};
    const own = { ...held, jobs };
    const job = await transaction(async (tx) =>
      threadId && projectId
        ? gatherThread(tx, appliedTo(evaluator, projectId), threadId, own)
        : void (await withdraw(tx, evaluator.id, heldSql(own))),
    );
    if (job) ready.push(job);
  }
  return { ...held, jobs: ready };
}
