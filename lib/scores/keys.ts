import { type Db, db } from "@/lib/db/client";
import { apart, raw, sql } from "@/lib/db/sql";
import { LIMITS } from "@/lib/limits";
import { lockProject } from "@/lib/projects/lock";

export interface KeyUse {
  key: string;
  hasValues: boolean;
  hasLabels: boolean;
}

export const slotSql = (slot: number, run = "r") => raw(`${run}.scores[${Math.trunc(slot)}]`);

/** The slot of each key, given on first use. A key past the project's limit gets none. */
export async function assignSlots(tx: Db, projectId: string, uses: KeyUse[]) {
  const load = async () => {
    const keys = await tx.scoreKey.findMany({ where: { projectId } });
    return new Map(keys.map((known) => [known.key, known]));
  };
  let keys = await load();
  const isNews = ({ key, hasValues, hasLabels }: KeyUse) => {
    const known = keys.get(key);
    if (!known) return keys.size < LIMITS.keysPerProject;
    return (hasValues && !known.hasValues) || (hasLabels && !known.hasLabels);
  };
  if (!uses.some(isNews)) return keys;

  await lockProject(tx, projectId);
  keys = await load();
  for (const use of uses) {
    if (!isNews(use)) continue;
    const saved = await tx.scoreKey.upsert({
      where: { projectId_key: { projectId, key: use.key } },
      create: { projectId, slot: keys.size + 1, ...use },
      update: { hasValues: use.hasValues || undefined, hasLabels: use.hasLabels || undefined },
    });
    keys.set(use.key, saved);
  }
  return keys;
}

/** Stops listing keys whose last value was deleted. They keep their slots. */
export async function retireUnusedKeys(projectId: string, key?: string): Promise<void> {
  const listed = await db().scoreKey.findMany({ where: { projectId, key, hasValues: true } });
  for (const { slot } of listed) {
    const newest = sql`SELECT r.id FROM runs r
      WHERE r.project_id = ${projectId}::uuid AND r.scores IS NOT NULL AND ${slotSql(slot)} IS NOT NULL
      ORDER BY r.start_time DESC LIMIT 1`;
    await db().$executeRaw`
      UPDATE score_keys SET has_values = false
      WHERE project_id = ${projectId}::uuid AND slot = ${slot} AND NOT EXISTS ${apart(newest)}`;
  }
}
