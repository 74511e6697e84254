import { db } from "@/lib/db/client";
import { rows, sql } from "@/lib/db/sql";
import { keysetSlices } from "@/lib/runs/keyset-slices";
import { type Counted, summarise, type Tally, type Totals, tallyColumns } from "@/lib/runs/tally";
import { type Criteria, compileCriteria, criteriaSchema, type InProject } from "./criteria";
import { pooledStats } from "./feedback-stats";
import { unsupported, withoutNulls } from "./query-params";

export const runStatsSchema = withoutNulls(criteriaSchema.extend({ group_by: unsupported }));

/** A run's tokens include its descendants', so they count only where no ancestor is counted too. */
const isTopmost = ({ within, passes }: InProject) => sql`
  CASE WHEN r.total_tokens IS NULL THEN false WHEN r.parent_id IS NULL THEN true ELSE NOT EXISTS (
    WITH RECURSIVE above(id) AS (
      SELECT r.parent_id UNION SELECT (SELECT a.parent_id FROM runs a WHERE a.id = above.id) FROM above)
    SELECT FROM above, LATERAL (SELECT * FROM runs a WHERE a.id = above.id OFFSET 0) r
    WHERE ${within} AND ${passes}) END`;

export async function totalRuns(criteria: Criteria): Promise<Totals> {
  const parts: Counted[] = [];
  for (const project of (await compileCriteria(criteria)).projects) {
    const { book, within, passes } = project;
    for await (const slice of keysetSlices(within, "asc")) {
      const [tally] = await rows<Tally>(
        db(),
        sql`SELECT ${tallyColumns(book, sql`r.topmost`)}
            FROM (SELECT r.*, ${isTopmost(project)} AS topmost FROM runs r
                  WHERE ${slice.where} AND ${passes} OFFSET 0) r`,
      );
      if (tally) parts.push([tally, book]);
    }
  }
  return summarise(parts);
}

export const wireTokens = (totals: Pick<Totals, `${"input" | "output" | "total"}Tokens`>) => ({
  prompt_tokens: totals.inputTokens ?? 0,
  completion_tokens: totals.outputTokens ?? 0,
  total_tokens: totals.totalTokens ?? 0,
});

export async function readRunStats(criteria: Criteria) {
  const totals = await totalRuns(criteria);
  return {
    run_count: totals.runs,
    error_rate: totals.errorRate,
    latency_p50: totals.latencyP50,
    latency_p99: totals.latencyP99,
    last_run_start_time: totals.lastStart,
    ...wireTokens(totals),
    feedback_stats: pooledStats(totals.scores),
  };
}
