import { groupBy } from "@/lib/collections";
import { db } from "@/lib/db/client";
import { rows, sql } from "@/lib/db/sql";
import { LIMITS } from "@/lib/limits";
import type { Facets } from "./views";

const SAMPLE = 2000;
const SUGGESTIONS = 50;

/** Draws on the newest runs and on traces spread evenly over the project's history. */
export async function readFacets(projectId: string): Promise<Facets> {
  const inProject = sql`FROM runs WHERE project_id = ${projectId}::uuid`;
  const columns = sql`name, run_type, tags, metadata`;
  const found = await rows<{ facet: string; key: string; value: string }>(
    db(),
    sql`WITH span AS (SELECT min(start_time) AS first, max(start_time) - min(start_time) AS length ${inProject}),
        sample AS (
          (SELECT ${columns} ${inProject} ORDER BY start_time DESC LIMIT ${SAMPLE})
          UNION ALL
          SELECT spread.* FROM span, generate_series(0, 99) step,
            LATERAL (SELECT ${columns} ${inProject} AND is_head AND start_time >= first + length * step / 100
                     ORDER BY start_time LIMIT ${SAMPLE / 100}) spread)
        SELECT facet, key, value FROM (
          SELECT *, row_number() OVER (PARTITION BY facet, key ORDER BY count(*) DESC, value) AS place,
            sum(count(*)) OVER (PARTITION BY facet, key) AS uses
          FROM (SELECT 'name' AS facet, '' AS key, name AS value FROM sample
                UNION ALL SELECT 'type', '', run_type FROM sample
                UNION ALL SELECT 'tag', '', unnest(tags) FROM sample
                UNION ALL SELECT 'metadata', m.* FROM sample, jsonb_each_text(metadata) m) seen
          WHERE length(value) <= ${LIMITS.nameLength}
          GROUP BY facet, key, value) ranked
        WHERE place <= ${SUGGESTIONS} ORDER BY uses DESC, key, place LIMIT 10000`,
  );
  const facets = groupBy(found, (row) => row.facet);
  const valuesOf = (group: typeof found = []) => group.map((row) => row.value);
  const metadata = groupBy(facets.get("metadata") ?? [], (row) => row.key);
  return {
    names: valuesOf(facets.get("name")),
    runTypes: valuesOf(facets.get("type")),
    tags: valuesOf(facets.get("tag")),
    metadata: [...metadata].map(([key, group]) => ({ key, values: valuesOf(group) })),
  };
}
