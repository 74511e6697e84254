import { groupBy } from "@/lib/base/collections";
import { type Moments, NO_RUNS } from "@/lib/base/statistics/moments";
import { splitSql } from "@/lib/features/charts/split";
import { float, join, type Sql, sql } from "@/lib/platform/db/sql";
import { clustersSql, GroupColumns } from "@/lib/query/analytics/clusters";
import { copyRows } from "@/lib/query/copy/read";
import type { Segment } from "./schema";

interface Measure {
  centre: number;
  scoresFailures: boolean;
  cluster: Sql;
}

/** The moments of all the runs that bear on a score, and of each segment's. */
export async function readMoments(
  runs: Sql,
  { centre, scoresFailures, cluster }: Measure,
  segments: Segment[],
): Promise<{ all: Moments; each: Moments[] }> {
  const whole = new GroupColumns("whole", scoresFailures);
  const part = new GroupColumns("part", scoresFailures);
  // A run that stands alone is its own whole.
  const around = whole.sums.map((sum, index) => sql`coalesce(${sum}, ${part.sums[index]})`);
  const splits = [...groupBy(segments, ({ split }) => JSON.stringify(split)).values()];
  const bySplit = splits.map((own, index) => {
    const rows = sql`(FROM (SELECT ${splitSql((own[0] as Segment).split)} AS name, value, outcome, cluster FROM r)
      WHERE name IN (${join(own.map(({ value }) => value))}))`;
    return sql`SELECT ${index}::int, name, ${part.moments(around)}
      FROM ${clustersSql(rows, [part], sql`name`)}
        LEFT JOIN (FROM wholes WHERE cluster IS NOT NULL) USING (cluster) GROUP BY name`;
  });
  const overall = sql`SELECT NULL::int AS split, NULL::text AS name, ${whole.moments(whole.sums)} AS moments FROM wholes`;
  const found = await copyRows<{ moments: Moments; split: number | null; name: string }>(
    sql`WITH r AS MATERIALIZED (
          SELECT r.name, r.tags, r.metadata, outcome, score - ${float(centre)} AS value, ${cluster} AS cluster ${runs}),
        wholes AS MATERIALIZED ${clustersSql(sql`r`, [whole])}
        ${join([overall, ...bySplit], " UNION ALL ")}`,
  );
  const byName = new Map(found.map(({ split, name, moments }) => [`${split} ${name}`, moments]));
  const splitOf = (segment: Segment) => splits.findIndex((own) => own.includes(segment));
  return {
    all: byName.get("null null") ?? NO_RUNS,
    each: segments.map((segment) => byName.get(`${splitOf(segment)} ${segment.value}`) ?? NO_RUNS),
  };
}
