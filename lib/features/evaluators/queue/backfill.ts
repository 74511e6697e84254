import { z } from "zod";
import { conflict, invalid } from "@/lib/base/errors";
import { instantSchema } from "@/lib/base/time/instant";
import { appliedAmong } from "@/lib/features/evaluators/applied";
import { getEvaluator } from "@/lib/features/evaluators/read";
import type { BackfillProgress } from "@/lib/features/evaluators/replies";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { latestTurnSql } from "@/lib/features/evaluators/threads/turns";
import { wakeRunner } from "@/lib/ingest/wake-evaluators";
import { db, transaction } from "@/lib/platform/db/client";
import type { Backfill } from "@/lib/platform/db/generated/client";
import type { Place } from "@/lib/platform/db/keyset-slices";
import { and, apart, or, type Sql, sql } from "@/lib/platform/db/sql";
import { projectsUnder } from "@/lib/query/projects/scorer";
import { periodSql } from "@/lib/query/selection/period-sql";
import { ruleSql, runScopeOf } from "@/lib/query/selection/rule";
import { countWanted, type Plan, passedOver } from "./backfill-count";
import { withdraw } from "./withdraw";

export const backfillSchema = z.object({
  from: instantSchema.optional(),
  to: instantSchema.optional(),
  rescore: z.boolean().default(false),
});

/** How many runs a backfill would score. */
export async function countBackfill(id: string, plan: Plan): Promise<number> {
  const { from, to } = plan;
  if (from && to && from >= to) throw invalid("to", "The period must end after it starts.");
  return countWanted(await getEvaluator(id), plan);
}

const planOf = ({ from, to, rescore }: Backfill): Plan => ({
  from: from ?? undefined,
  to: to ?? undefined,
  rescore,
});

const placeOf = ({ place }: Backfill) => (place[0] ? (place as Place) : undefined);

/** A backfill's period, the place that it has reached, and the test of the runs to score in a slice. */
export async function remainderOf(evaluator: OnlineEvaluator, backfill: Backfill) {
  const { id, projectId, scope } = evaluator;
  const plan = planOf(backfill);
  const started = apart(sql`SELECT started_at FROM backfills WHERE evaluator_id = ${id}::uuid`);
  const periodIn = (projectId: string) =>
    periodSql({ projectId, scope: runScopeOf(evaluator), ...plan });
  async function matching(slice: Sql) {
    const tests: Sql[] = [];
    for (const { rule, book, inProject } of await appliedAmong(evaluator, slice)) {
      const test = await (scope === "threads" ? latestTurnSql : ruleSql)(rule, book, inProject);
      tests.push(sql`((r.project_id = ${rule.projectId}::uuid) IS TRUE AND ${test})`);
    }
    return or(tests);
  }
  return {
    period: or((await projectsUnder(projectId)).map(periodIn)),
    after: placeOf(backfill),
    wantedIn: async (slice: Sql) =>
      and([
        slice,
        await matching(slice),
        sql`(SELECT state = ANY(${passedOver(plan)}::text[]) OR finished_at >= ${started} FROM evaluations
           WHERE run_id = r.id AND evaluator_id = ${id}::uuid) IS NOT TRUE`,
      ]),
  };
}

/** Keeps an unfinished backfill's total true after its evaluator's rule has changed. */
export async function recountBackfill(evaluator: OnlineEvaluator): Promise<void> {
  const where = { evaluatorId: evaluator.id, state: { not: "done" } };
  const backfill = await db().backfill.findUnique({ where });
  if (!backfill) return;
  const { state, scanned, queued } = backfill;
  // A cancelled one looks through its period afresh when it is resumed.
  const isRunning = state === "running";
  const left =
    isRunning && scanned
      ? 0
      : await countWanted(
          evaluator,
          planOf(backfill),
          backfill.startedAt,
          isRunning ? placeOf(backfill) : undefined,
        );
  await db().backfill.updateMany({ where, data: { total: queued + left } });
}

/** `counted` saves counting again what the user was just shown. */
export async function startBackfill(id: string, plan: Plan, counted?: number): Promise<void> {
  const { id: evaluatorId } = await getEvaluator(id);
  const total = counted ?? (await countBackfill(id, plan));
  const started = await db().$executeRaw`
    INSERT INTO backfills (evaluator_id, state, from_time, to_time, rescore, total, queued, place, scanned, started_at)
    VALUES (${evaluatorId}::uuid, 'running', ${plan.from ?? null}, ${plan.to ?? null}, ${plan.rescore},
      ${total}, 0, '{}', false, now())
    ON CONFLICT (evaluator_id) DO UPDATE SET step = backfills.step + 1,
      (state, from_time, to_time, rescore, total, queued, place, scanned, started_at) =
        ('running', excluded.from_time, excluded.to_time, excluded.rescore, excluded.total, 0, '{}', false, now())
    WHERE backfills.state <> 'running'`;
  if (started === 0) throw conflict("A backfill is already running. Cancel it, or let it finish.");
  wakeRunner();
}

export async function cancelBackfill(id: string): Promise<void> {
  const { id: evaluatorId } = await getEvaluator(id);
  await transaction(async (tx) => {
    const { count } = await tx.backfill.updateMany({
      where: { evaluatorId, state: "running" },
      data: { state: "cancelled", step: { increment: 1 } },
    });
    if (count === 0) throw conflict("No backfill is running.");
    await withdraw(tx, evaluatorId, sql`state = 'backlog' AND is_backfill`);
  });
}

/** It looks through the period afresh, and passes over what it has done. */
export async function resumeBackfill(id: string): Promise<void> {
  const { count } = await db().backfill.updateMany({
    where: { evaluatorId: (await getEvaluator(id)).id, state: "cancelled" },
    data: { state: "running", place: [], scanned: false, step: { increment: 1 } },
  });
  if (count === 0) throw conflict("There is no cancelled backfill to resume.");
  wakeRunner();
}

export async function countOpen(evaluatorId: string): Promise<number> {
  const where = { evaluatorId, state: { in: ["running", "backlog"] }, isBackfill: true };
  return db().evaluation.count({ where });
}

export async function readProgress(evaluatorId: string): Promise<BackfillProgress | null> {
  const backfill = await db().backfill.findUnique({ where: { evaluatorId } });
  if (!backfill) return null;
  const { state, queued, total, scanned } = backfill;
  return {
    state: state as BackfillProgress["state"],
    done: Math.max(0, queued - (state === "done" ? 0 : await countOpen(evaluatorId))),
    total: scanned && state !== "cancelled" ? queued : Math.max(total, queued),
  };
}
