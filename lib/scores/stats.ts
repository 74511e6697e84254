import { db } from "@/lib/db/client";
import { join, rows, type Sql, sql } from "@/lib/db/sql";
import { loadScorebook } from "./scorebook";
import type { KeyStats } from "./views";

/** Works out aggregates over the project's runs that have any score, in one scan. */
export async function aggregateScored(projectId: string, aggregates: Sql[]) {
  if (aggregates.length === 0) return [];
  const [result] = await rows<{ values: (number | null)[] }>(
    db(),
    sql`SELECT to_json(ARRAY[${join(aggregates)}]::float8[]) AS values
        FROM runs r WHERE r.project_id = ${projectId}::uuid AND r.scores IS NOT NULL`,
  );
  return result?.values ?? [];
}

export async function listKeyStats(projectId: string): Promise<KeyStats[]> {
  const book = await loadScorebook(projectId);
  const values = await aggregateScored(
    projectId,
    book.names.flatMap(({ key }) => {
      const score = book.sql(key);
      return [sql`count(${score})`, sql`min(${score})`, sql`max(${score})`, sql`avg(${score})`];
    }),
  );
  return book.names.map((name, index) => {
    const [count, min = null, max = null, mean = null] = values.slice(index * 4);
    return { ...name, count: count ?? 0, min, max, mean };
  });
}
