import { db } from "@/lib/platform/db/client";
import { rows, type SqlClient, sql } from "@/lib/platform/db/sql";
import { scorerSql } from "@/lib/query/projects/scorer";
import type { FormerName } from "./naming";
import { loadScorebook } from "./scorebook";

/** A composite gave up a name, for another or by being deleted. */
export interface NameChange extends FormerName {
  /** Milliseconds. */
  at: number;
}

/** Oldest first. Versions hold the names, so nothing else has to be kept. */
export const listNameChanges = (projectId: string, client: SqlClient = db()) =>
  rows<NameChange>(
    client,
    sql`SELECT id AS "compositeId", name, next AS now, (extract(epoch FROM at) * 1000)::float8 AS at
        FROM (SELECT c.id, v.definition->>'name' AS name, lead(v.definition->>'name') OVER w AS next,
                coalesce(lead(v.created_at) OVER w, c.deleted_at) AS at
              FROM composites c JOIN composite_versions v ON v.composite_id = c.id
              WHERE c.project_id = ${scorerSql(projectId)}
              WINDOW w AS (PARTITION BY c.id ORDER BY v.version)) held
        WHERE at IS NOT NULL AND next IS DISTINCT FROM name ORDER BY at`,
  );

/** What a name has become through these changes, and whether its composite was deleted. */
export function followName(name: string, changes: NameChange[]) {
  let found = { name, deleted: false };
  for (const change of changes) {
    if (change.name === found.name)
      found = { name: change.now ?? change.name, deleted: !change.now };
  }
  return found;
}

/** A name that is a key or a composite again, or that an evaluator is to write, is not former. */
export async function listFormerNames(
  projectId: string,
  client: SqlClient = db(),
): Promise<FormerName[]> {
  const book = await loadScorebook(projectId, client);
  const changes = await listNameChanges(projectId, client);
  const expected = await rows<{ key: string }>(
    client,
    sql`SELECT unnest(keys) AS key FROM evaluators
        WHERE project_id = ${scorerSql(projectId)} AND deleted_at IS NULL`,
  );
  const taken = [...book.keys.keys(), ...book.composites.keys(), ...expected.map(({ key }) => key)];
  const present = new Map([...book.composites.values()].map(({ id, name }) => [id, name]));
  const lastHolders = new Map(changes.map(({ name, compositeId }) => [name, compositeId]));
  return [...lastHolders]
    .filter(([name]) => !taken.includes(name))
    .map(([name, compositeId]) => ({ name, compositeId, now: present.get(compositeId) ?? null }));
}
