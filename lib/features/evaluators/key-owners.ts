import { rows, type SqlClient, sql } from "@/lib/platform/db/sql";
import { scorerSql } from "@/lib/query/projects/scorer";
import type { KeyOwner } from "./replies";
import type { OnlineEvaluator } from "./schema";

/** The other evaluators that write any of these keys, and the composites that have one as their name. */
export async function findOwners(
  client: SqlClient,
  { id, projectId }: Pick<OnlineEvaluator, "id" | "projectId">,
  keys: string[],
): Promise<KeyOwner[]> {
  if (keys.length === 0) return [];
  const live = sql`project_id = ${scorerSql(projectId)} AND deleted_at IS NULL`;
  return rows<KeyOwner>(
    client,
    sql`SELECT * FROM (
          SELECT name AS key, id, name, true AS "isComposite" FROM composites WHERE ${live}
          UNION ALL SELECT unnest(keys), id, name, false FROM evaluators
          WHERE ${live} AND id <> ${id}::uuid) owners
        WHERE key = ANY(${keys}::text[]) ORDER BY id`,
  );
}

export const whyTaken = ({ key, name, isComposite }: KeyOwner) =>
  isComposite
    ? `“${key}” is a composite's name, which would hide these scores. Use another key.`
    : `The evaluator “${name}” already writes “${key}”, and their scores would blend. Use another key.`;
