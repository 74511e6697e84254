import type { Result } from "@/lib/features/evaluators/queue/outcome";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { turnsOf } from "@/lib/features/threads/selection";
import { rows, type SqlClient, sql } from "@/lib/platform/db/sql";
import { inTracesOf } from "@/lib/query/selection/relatives";

/** A result, with the other runs that it speaks for. Only a thread's has any. */
export type Verdict = Result & {
  /** The heads of the turns so far. */
  turnIds: string[];
  /** The runs that may hold a verdict that this one replaces. One may have ceased to be a head. */
  formerIds: string[];
};

async function toVerdict(
  tx: SqlClient,
  evaluator: OnlineEvaluator,
  result: Result,
): Promise<Verdict> {
  const { id } = evaluator;
  const { projectId = evaluator.projectId, threadId, scores = [] } = result;
  if (!threadId) return { ...result, turnIds: [], formerIds: [] };
  const runs = await rows<{ id: string; isHead: boolean; isJudged: boolean }>(
    tx,
    sql`SELECT r.id, r.is_head AS "isHead", (
          SELECT count(*) > 0 FROM feedback f WHERE f.run_id = r.id AND (f.evaluator_id = ${id}::uuid
            OR r.is_head AND f.key = ANY(${scores.map(({ key }) => key)}::text[]))) AS "isJudged"
        FROM runs r
        WHERE ${inTracesOf(turnsOf(projectId, [threadId]))} AND (r.project_id = ${projectId}::uuid) IS TRUE`,
  );
  return {
    ...result,
    turnIds: runs.flatMap((run) => (run.isHead ? run.id : [])),
    formerIds: runs.flatMap((run) => (run.isJudged ? run.id : [])),
  };
}

export const toVerdicts = (tx: SqlClient, evaluator: OnlineEvaluator, results: Result[]) =>
  Promise.all(results.map((result) => toVerdict(tx, evaluator, result)));
