import { distinct } from "@/lib/base/collections";
import { LIMITS } from "@/lib/base/limits";
import { type Sql, sql } from "@/lib/platform/db/sql";
import { sampleOf } from "@/lib/query/analytics/sample";
import { copyRows } from "@/lib/query/copy/read";
import { LEAST_RUNS } from "./enough";
import type { Segment } from "./schema";

const SAMPLE = 4000;
const LEAST_SHARE = 0.005;
const MOST_KEYS = 30;

interface Label {
  kind: Segment["split"]["by"];
  /** Empty for a tag or a name. */
  key: string;
  value: string;
}

/**
 * The values common enough among the `count` scored runs to be worth testing. That leaves out ids
 * of every kind, and threads however long, since a thread's runs are not independent evidence.
 * Scores play no part in the choice, so it cannot favour a fluke.
 */
export async function commonSegments(runs: Sql, count: number): Promise<Segment[]> {
  const least = Math.ceil(Math.max(LEAST_RUNS, Math.min(count, SAMPLE) * LEAST_SHARE));
  const common = await copyRows<Label>(
    sql`WITH sample AS MATERIALIZED (SELECT name, tags, metadata, thread_id FROM ${sampleOf(runs, SAMPLE)})
        SELECT kind, key, value FROM (
          SELECT 'name' AS kind, '' AS key, name AS value FROM sample
          UNION ALL SELECT 'tag', '', unnest(list_distinct(tags)) FROM sample
          UNION ALL SELECT 'metadata', key, value
            FROM (SELECT unnest(map_entries(metadata), recursive := true), thread_id FROM sample)
            WHERE key <> '' AND value IS DISTINCT FROM thread_id)
        WHERE greatest(length(key), length(value)) <= ${LIMITS.nameLength}
        GROUP BY ALL HAVING count(*) >= ${least} ORDER BY count(*) DESC, kind, key, value`,
  );
  const keys = distinct(common.map(({ key }) => key));
  const kept = new Set(["", ...keys.filter(Boolean).slice(0, MOST_KEYS)]);
  return common
    .filter(({ key }) => kept.has(key))
    .map(({ kind: by, key, value }) => ({
      split: by === "metadata" ? { by, key } : { by },
      value,
    }));
}
