import { notFound } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { db } from "@/lib/platform/db/client";
import { instant, rows, type Sql, type SqlClient, sql, TRUE } from "@/lib/platform/db/sql";
import { scorerSql } from "@/lib/query/projects/scorer";
import type { OnlineEvaluator } from "./schema";

/** The evaluators that match a condition on `e`, oldest first. */
export async function findEvaluators(
  where: Sql,
  client: SqlClient = db(),
): Promise<OnlineEvaluator[]> {
  const found = await rows<{ method: object }>(
    client,
    sql`SELECT e.id, e.project_id AS "projectId", e.name, e.scope, e.filter,
          e.idle_seconds AS "idleSeconds",
          e.sampling_rate AS "samplingRate", e.paused, e.method, e.version, e.keys,
          ${instant("e.created_at")} AS "createdAt", ${instant("e.modified_at")} AS "modifiedAt"
        FROM evaluators e JOIN projects p ON p.id = e.project_id
        WHERE e.deleted_at IS NULL AND p.deleted_at IS NULL AND ${where} ORDER BY e.id`,
  );
  return found.map(({ method, ...evaluator }) => ({ ...evaluator, ...method }) as OnlineEvaluator);
}

/** Those that score a project, each as if it were that project's own. Without a project, all. */
export async function listEvaluators(projectId?: string): Promise<OnlineEvaluator[]> {
  if (!projectId) return findEvaluators(TRUE);
  const found = await findEvaluators(sql`e.project_id = ${scorerSql(projectId)}`);
  return found.map((evaluator) => ({ ...evaluator, projectId }));
}

export async function getEvaluator(id: string, client?: SqlClient): Promise<OnlineEvaluator> {
  const [evaluator] = await findEvaluators(sql`e.id = ${toUuid(id) ?? null}::uuid`, client);
  if (!evaluator) throw notFound(`Evaluator ${id}`);
  return evaluator;
}
