import { distinct } from "@/lib/base/collections";
import { compare } from "@/lib/features/compare/compare";
import type { Plan } from "@/lib/features/compare/measure";
import { oneOf, type Sql, sql } from "@/lib/platform/db/sql";
import { ofHead } from "@/lib/query/analytics/clusters";
import { findVersionChanges } from "@/lib/query/analytics/version-changes";
import { summaryScores } from "@/lib/query/datasets/experiments";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import { loadPair, type Pair } from "./pair";
import type { ExperimentComparison, PairQuery } from "./schema";

/** Each example weighs the same, however often it was repeated. One that a side has no score for is left out of both. */
function byExample(rows: Sql, scoresFailures: boolean, isAlone: boolean): Sql {
  // Failures have all got a score, so leaving out the unscored successes would inflate their share.
  const counts = sql`(score IS NOT NULL OR ${scoresFailures} AND outcome = 'success')`;
  const among = (side: Sql) =>
    sql`count(*) FILTER (${side} AND ${counts}) OVER (PARTITION BY cluster)`;
  return sql`SELECT *, CASE WHEN ${counts} AND cluster IS NOT NULL AND (in_a > 0 OR ${isAlone}) AND in_b > 0
        THEN 1 / CASE WHEN a THEN in_a ELSE in_b END END AS weight
    FROM (SELECT *, ${among(sql`a`)} AS in_a, ${among(sql`b`)} AS in_b FROM (${rows}))`;
}

/** Pairs the two by example. */
export function planPair({ a, key, scope, sources, edited }: Pair): Plan {
  const example = ofHead("example_id", scope);
  const cluster = sql`CASE WHEN NOT ${oneOf(example, edited)} THEN ${example} END`;
  const composites = sources.map(({ book }) => book.composites.get(key));
  const isOne = distinct(composites.map((composite) => composite?.id)).length === 1;
  const scoresFailures = sources.some(({ book }) => book.scoresFailures(key));
  return {
    ...{ key, scope, scoresFailures, composite: isOne ? composites[0] : undefined },
    sources: sources.map((source) => ({ ...source, cluster })),
    weigh: (rows) => byExample(rows, scoresFailures, !a),
  };
}

export async function compareExperiments(query: PairQuery): Promise<ExperimentComparison> {
  const pair = await loadPair(query);
  const { a, b, key, names, sources } = pair;
  const [book, earlier] = sources.map((source) => source.book).reverse() as [Scorebook, Scorebook?];
  const [comparison, versions, summaries] = await Promise.all([
    compare(planPair(pair), query.better),
    findVersionChanges(key, book, { periods: [{}], earlier }),
    summaryScores([...(a ? [a.id] : []), b.id]),
  ]);
  const summaryOf = (key: string, id?: string) =>
    summaries.find((one) => one.key === key && one.experimentId === id)?.mean ?? null;
  return {
    ...{ ...comparison, names, versions, isScoredApart: !!a && a.scoredBy !== b.scoredBy },
    summaries: distinct(summaries.map(({ key }) => key)).map((key) => ({
      key,
      a: summaryOf(key, a?.id),
      b: summaryOf(key, b.id),
    })),
  };
}
