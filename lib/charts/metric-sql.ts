import { float, raw, type Sql, sql } from "@/lib/db/sql";
import { invalid } from "@/lib/errors";
import type { Selection } from "@/lib/runs/schema";
import type { Scorebook } from "@/lib/scores/scorebook";
import type { Metric, ScoreMetric, Split } from "./metric";

export const passMarkOf = ({ key, passMark }: ScoreMetric, book: Scorebook) =>
  passMark ?? book.composites.get(key)?.passMark ?? null;

/** Why the metric cannot be worked out, if it cannot. */
export const lackOfMark = (metric: Metric, book: Scorebook) =>
  metric.kind === "score" && metric.stat === "passRate" && passMarkOf(metric, book) === null
    ? `${metric.key} has no pass mark. Enter one for its pass rate.`
    : undefined;

export function checkMetric(metric: Metric, book: Scorebook): void {
  const lack = lackOfMark(metric, book);
  if (lack) throw invalid("metric.passMark", lack);
}

/** A run's counts include its descendants', so among all runs each gives only what it adds. */
function tokensSql(part: "total" | "input" | "output", scope: Selection["scope"]): Sql {
  const column = raw(`${part}_tokens`);
  if (scope === "traces") return sql`r.${column}`;
  return sql`r.${column} - CASE WHEN r.own_tokens IS NULL THEN r.${column} ELSE (
    SELECT coalesce(sum(child.${column}), 0) FROM runs child
    WHERE child.trace_id = r.trace_id AND child.parent_id = r.id AND child.project_id = r.project_id) END`;
}

/** What the run `r` adds to the metric. Null leaves the run out. */
export function runValueSql(metric: Metric, scope: Selection["scope"], book: Scorebook): Sql {
  switch (metric.kind) {
    case "count":
      return float(1);
    case "errorRate":
      return sql`(r.status IS NOT DISTINCT FROM 'error')::int::float8`;
    case "latency":
      return sql`r.latency`;
    case "tokens":
      return tokensSql(metric.part, scope);
    case "score": {
      const score = book.sql(metric.key);
      if (metric.stat !== "passRate") return score;
      return sql`(${score} >= ${float(passMarkOf(metric, book) ?? 0)})::int::float8`;
    }
  }
}

/** The same for the group of runs `g`, where the stored sums hold it. */
export function groupTotalSql(metric: Metric, book: Scorebook): Sql | undefined {
  if (metric.kind === "count") return sql`g.runs::float8`;
  if (metric.kind === "errorRate") return sql`g.errors::float8`;
  const isMean = metric.kind === "score" && metric.stat === "mean";
  return isMean ? book.totalSql(book.formOf(metric.key)) : undefined;
}

/** The run's value of the split. A run yields one row for each of its tags, and one for none. */
export function splitSql(split: Split | undefined): Sql {
  if (!split) return sql`NULL::text`;
  if (split.by === "name") return sql`r.name`;
  if (split.by === "metadata") return sql`r.metadata ->> ${split.key}::text`;
  return sql`unnest(CASE WHEN cardinality(r.tags) > 1 THEN ARRAY(SELECT DISTINCT unnest(r.tags))
                         ELSE ARRAY[r.tags[1]] END)`;
}
