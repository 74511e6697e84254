import { raw, rows, type Sql, type SqlClient, sql } from "@/lib/db/sql";
import { LIMITS } from "@/lib/limits";
import { lockProject } from "@/lib/projects/lock";

export interface KeyUse {
  key: string;
  hasValues: boolean;
  hasLabels: boolean;
}

export type Key = KeyUse & { slot: number };

/** Reads `score_keys k` as a `Key`. */
export const KEY_JSON = sql`json_build_object('key', k.key, 'slot', k.slot,
  'hasValues', k.has_values, 'hasLabels', k.has_labels)`;

export const slotSql = (slot: number, run = "r") => raw(`${run}.scores[${Math.trunc(slot)}]`);

const byName = (keys: Key[]) => new Map(keys.map((known) => [known.key, known]));

/** The slot of each key, given on first use. A key past the project's limit gets none. */
export async function assignSlots(tx: SqlClient, projectId: string, known: Key[], uses: KeyUse[]) {
  const read = async (query: Sql) => (await rows<{ key: Key }>(tx, query)).map(({ key }) => key);
  let keys = byName(known);
  const isNews = ({ key, hasValues, hasLabels }: KeyUse) => {
    const known = keys.get(key);
    if (!known) return keys.size < LIMITS.keysPerProject;
    return (hasValues && !known.hasValues) || (hasLabels && !known.hasLabels);
  };
  if (!uses.some(isNews)) return keys;

  await lockProject(tx, projectId);
  keys = byName(
    await read(
      sql`SELECT ${KEY_JSON} AS key FROM score_keys k WHERE project_id = ${projectId}::uuid`,
    ),
  );
  for (const use of uses) {
    if (!isNews(use)) continue;
    const saved = await read(
      sql`INSERT INTO score_keys AS k (project_id, key, slot, has_values, has_labels)
          VALUES (${projectId}::uuid, ${use.key}, ${keys.size + 1}, ${use.hasValues}, ${use.hasLabels})
          ON CONFLICT (project_id, key) DO UPDATE
          SET has_values = k.has_values OR excluded.has_values, has_labels = k.has_labels OR excluded.has_labels
          RETURNING ${KEY_JSON} AS key`,
    );
    for (const key of saved) keys.set(key.key, key);
  }
  return keys;
}
