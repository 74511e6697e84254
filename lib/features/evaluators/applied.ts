import { apart, type Sql, sql } from "@/lib/platform/db/sql";
import { loadScorebooks } from "@/lib/query/scores/scorebook";
import type { OnlineEvaluator } from "./schema";

/** An evaluator as it scores a project. Any but its own is an experiment, which is never sampled. */
export const appliedTo = (evaluator: OnlineEvaluator, projectId: string): OnlineEvaluator =>
  projectId === evaluator.projectId ? evaluator : { ...evaluator, projectId, samplingRate: 1 };

/** The same for each project that has any of these runs `r`, with the book that reads its scores. */
export async function appliedAmong(evaluator: OnlineEvaluator, among: Sql) {
  const projects = apart(sql`SELECT DISTINCT r.project_id FROM runs r WHERE ${among}`);
  return [...(await loadScorebooks(sql`p.id IN ${projects}`))].map(([projectId, book]) => ({
    rule: appliedTo(evaluator, projectId),
    book,
    inProject: sql`(${among} AND (r.project_id = ${projectId}::uuid) IS TRUE)`,
  }));
}
