import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { instantSchema } from "@/lib/base/time/instant";
import { getEvaluator } from "@/lib/features/evaluators/read";
import { COUNT_LIMIT, type LogEntry, type LogPage } from "@/lib/features/evaluators/replies";
import { wakeRunner } from "@/lib/ingest/wake-evaluators";
import { db } from "@/lib/platform/db/client";
import { and, instant, join, raw, rows, type Sql, sql, TRUE, uuids } from "@/lib/platform/db/sql";
import { loadPreviews } from "@/lib/query/payloads/previews";
import { findProject } from "@/lib/query/projects/read";
import { LOG_STATES, type LogState, type State, statesBehind, toLogState } from "./outcome";

export const logQuerySchema = z.object({
  state: z.enum(LOG_STATES).optional(),
  limit: z.coerce.number().int().min(1).max(LIMITS.pageSize).default(50),
  cursor: z
    .string()
    .transform((cursor): unknown => cursor.split("_"))
    .pipe(z.tuple([instantSchema, uuidSchema], "Use the `next` of an earlier page."))
    .optional(),
});

/** An experiment shows only its own runs. An evaluator's owner shows all that it has scored. */
async function shownIn(projectId?: string): Promise<Sql> {
  const project = projectId ? await findProject(projectId) : null;
  if (project?.kind !== "experiment") return TRUE;
  return sql`run_id IN (SELECT id FROM runs WHERE project_id = ${project.id}::uuid)`;
}

type Row = Omit<LogEntry, "state" | "scores"> & { state: State; scores?: string };

function toEntry({ state: stored, scores, ...row }: Row): LogEntry {
  const state = toLogState(stored);
  const { runId, projectId, threadId, runName, preview, attempts, reason } = row;
  // What is to be done again shows nothing of its last outcome, but for the failure it will retry.
  if (state === "queued") {
    return {
      runId,
      projectId,
      threadId,
      runName,
      preview,
      attempts,
      state,
      reason: attempts > 0 ? reason : undefined,
    };
  }
  return { ...row, preview, state, scores: scores && JSON.parse(scores) };
}

/** Newest first. */
export async function readLog(
  id: string,
  query: z.output<typeof logQuerySchema>,
  projectId?: string,
): Promise<LogPage> {
  const { state, limit, cursor } = query;
  const { id: evaluatorId, scope } = await getEvaluator(id);
  const shownHere = await shownIn(projectId);
  const newest = raw(`ORDER BY state_at DESC, run_id DESC LIMIT ${limit + 1}`);
  const byState = (state ? [state] : LOG_STATES).flatMap(statesBehind).map((stored) => {
    const where = and([
      sql`evaluator_id = ${evaluatorId}::uuid AND state = ${stored}`,
      shownHere,
      cursor && sql`(state_at, run_id) < (${cursor[0]}::timestamptz, ${cursor[1]}::uuid)`,
    ]);
    return sql`(SELECT * FROM evaluations WHERE ${where} ${newest})`;
  });
  const found = await rows<{ entry: Row; place: string }>(
    db(),
    sql`SELECT ${instant("v.state_at")} || '_' || v.run_id AS place,
          json_strip_nulls(json_build_object(
            'runId', v.run_id, 'projectId', r.project_id, 'runName', r.name, 'state', v.state,
            'threadId', ${scope === "threads" ? sql`r.thread_id` : sql`NULL::text`},
            'scores', v.scores, 'reason', v.reason, 'notes', v.notes, 'seconds', v.duration,
            'inputTokens', v.input_tokens, 'outputTokens', v.output_tokens, 'attempts', v.attempts,
            'version', v.version, 'time', ${instant("v.finished_at")})) AS entry
        FROM (SELECT * FROM (${join(byState, " UNION ALL ")}) states ${newest}) v
          JOIN runs r ON r.id = v.run_id
        ORDER BY v.state_at DESC, v.run_id DESC`,
  );
  const shown = found.slice(0, limit).map(({ entry }) => entry);
  const previewsOf = await loadPreviews(shown.map(({ runId }) => runId));
  return {
    entries: shown.map((entry) =>
      toEntry({ ...entry, preview: previewsOf(entry.runId).outputPreview }),
    ),
    next: found.length > limit ? (found[limit - 1]?.place ?? null) : null,
  };
}

export async function countByState(
  evaluatorId: string,
  projectId?: string,
): Promise<Record<LogState, number>> {
  const shownHere = await shownIn(projectId);
  const counts = LOG_STATES.map(
    (state) => sql`(
      SELECT count(*)::int FROM (
        SELECT state FROM evaluations
        WHERE evaluator_id = ${evaluatorId}::uuid AND state IN (${join([...statesBehind(state)])})
          AND ${shownHere}
        ORDER BY state, state_at LIMIT ${COUNT_LIMIT + 1}) entries) AS ${raw(state)}`,
  );
  const [row] = await rows<Record<LogState, number>>(db(), sql`SELECT ${join(counts)}`);
  return row as Record<LogState, number>;
}

export const retrySchema = z.object({
  runIds: z.array(uuidSchema).max(LIMITS.pageSize).optional(),
});

const RETRIES_PER_STEP = 2000;

async function requeue(evaluatorId: string, runIds: string[], state: State): Promise<number> {
  const count = await db().$executeRaw`
    UPDATE evaluations SET state = ${state}, state_at = now(), attempts = 0, is_backfill = false
    WHERE run_id = ANY(${uuids(runIds)}) AND evaluator_id = ${evaluatorId}::uuid AND state = outcome`;
  wakeRunner();
  return count;
}

/** Queues again, behind live traffic, every run that ended in one of these states. Returns how many. */
export async function requeueAll(
  evaluatorId: string,
  states: State[],
  among = TRUE,
): Promise<number> {
  const [began] = await rows<{ at: string }>(db(), sql`SELECT ${instant("now()")} AS at`);
  let count = 0;
  while (true) {
    const ended = await rows<{ id: string }>(
      db(),
      sql`SELECT run_id AS id FROM evaluations
          WHERE evaluator_id = ${evaluatorId}::uuid AND state IN (${join(states)})
            AND state_at < ${began?.at}::timestamptz AND ${among}
          ORDER BY state, state_at LIMIT ${RETRIES_PER_STEP}`,
    );
    if (ended.length === 0) return count;
    count += await requeue(
      evaluatorId,
      ended.map((run) => run.id),
      "backlog",
    );
  }
}

/** Queues the given runs again, or else all that failed or were over budget. Returns how many. */
export async function retryEvaluations(
  id: string,
  runIds?: string[],
  projectId?: string,
): Promise<number> {
  const { id: evaluatorId } = await getEvaluator(id);
  return runIds
    ? requeue(evaluatorId, runIds, "queued")
    : requeueAll(evaluatorId, ["failed", "capped"], await shownIn(projectId));
}
