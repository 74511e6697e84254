// One query measures both groups, so that every figure is of the same moment and a score is worked out once.
import type { Moments, Products } from "@/lib/base/statistics/moments";
import {
  amountsOf,
  byParts,
  type TermMeans,
  valuesOf,
} from "@/lib/features/composites/explain/totals";
import { and, empty, join, raw, type Sql, sql } from "@/lib/platform/db/sql";
import { clustersSql, GroupColumns, productsSql } from "@/lib/query/analytics/clusters";
import { copyRow } from "@/lib/query/copy/read";
import type { Composite } from "@/lib/query/scores/composite";
import { when } from "@/lib/query/scores/expression";
import { ONE } from "@/lib/query/scores/formula";
import { SHOWS } from "@/lib/query/scores/levels";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import type { Scope } from "@/lib/query/selection/schema";
import { SIDES, type SideName, type Traffic } from "./schema";

/** Some of one project's runs `r`, with tests of whether each is in A and in B. */
export interface Source extends Record<SideName, Sql> {
  book: Scorebook;
  /** `FROM … r WHERE …` */
  runs: Sql;
  cluster: Sql;
}

export interface Plan {
  key: string;
  scope: Scope;
  /** The composite whose parts are wanted. */
  composite?: Composite;
  scoresFailures: boolean;
  sources: Source[];
  /** Gives `rows` a `weight`, and null to those that the score's figures must leave out. */
  weigh?: (rows: Sql) => Sql;
}

export interface Measured extends Record<SideName, MeasuredSide> {
  /** What the moments' scores are less. */
  centre: number;
  moments: Record<SideName, Moments> & { shared: Products };
  inBoth: number;
}

export interface MeasuredSide {
  scores: TermMeans & { count: number };
  /** Only in full. */
  traffic: Omit<Traffic, `latency${string}`> & { latencies: number[] | null };
}

function termsSql({ composite }: Plan, book: Scorebook) {
  const named = (name: string, terms: Sql[]) =>
    terms.map((term, index) => ({ name: raw(name + index), term }));
  return {
    means: named("mean", composite ? valuesOf(composite, book) : []),
    contributions: named("amount", composite ? amountsOf(composite, book) : []),
  };
}

function rowsOf(plan: Plan, { book, runs, a, b, cluster }: Source, inFull: boolean): Sql {
  const { key, scope } = plan;
  const shows = when(book.formulas.levelOf(key) === "thread" ? SHOWS.thread : [], ONE);
  const columns = [
    sql`a, b, ${cluster} AS cluster, ${book.sql(key)} AS score,
      r.status::enum('pending', 'success', 'error') AS outcome`,
    ...Object.values(termsSql(plan, book)).flatMap((terms) =>
      terms.map(({ name, term }) => sql`${term} AS ${name}`),
    ),
  ];
  if (inFull)
    columns.push(
      sql`r.latency, r.total_cost, r.total_tokens, ${book.toSql(shows)} IS NOT NULL AS shows`,
    );
  if (inFull && scope === "runs") columns.push(sql`r.project_id, r.trace_id`);
  return sql`SELECT ${join(columns)}
    FROM (SELECT r.*, (${a}) IS TRUE AS a, (${b}) IS TRUE AS b ${runs}) r WHERE a OR b`;
}

/** Where child runs have the score, a trace is in a group if any of its runs is. */
function trafficSql(side: Sql, scope: Scope): Sql {
  const traces =
    scope === "traces"
      ? sql`r WHERE ${side}`
      : sql`(SELECT status AS outcome, latency, total_cost, total_tokens, true AS shows, score FROM main.heads
          JOIN (SELECT project_id, trace_id, max(score) AS score FROM r WHERE ${side} GROUP BY ALL)
          USING (project_id, trace_id))`;
  return sql`(SELECT {traces: count(*), latencies: quantile_cont(latency, [0.5, 0.95]),
      cost: avg(total_cost), tokens: avg(total_tokens), "errorRate": avg((outcome = 'error')::int),
      coverage: avg(CASE WHEN score IS NOT NULL THEN 1 WHEN shows AND outcome <> 'pending' THEN 0 END)}
    FROM ${traces})`;
}

function scoresSql(member: Sql, plan: Plan): Sql {
  const { scoresFailures, weigh, sources } = plan;
  const mean = (value: Sql) => (weigh ? sql`weighted_avg(${value}, weight)` : sql`avg(${value})`);
  const means = (terms: { name: Sql }[]) =>
    terms.length > 0
      ? sql`(SELECT [${join(terms.map(({ name }) => mean(name)))}] FROM r WHERE ${member} AND ${byParts(scoresFailures)})`
      : sql`[]::double[]`;
  const terms = termsSql(plan, (sources[0] as Source).book);
  const failed = sql`(nullif(outcome, 'pending') = 'error')::int`;
  return sql`(SELECT {count: count(score), "failureRate": ${scoresFailures ? mean(failed) : sql`NULL::double`},
      means: ${means(terms.means)}, contributions: ${means(terms.contributions)}} FROM r WHERE ${member})`;
}

/** The parts and the traffic take nearly as long again as the means, so they are read only `inFull`. */
export function measure(given: Plan, inFull: boolean): Promise<Measured> {
  const plan = inFull ? given : { ...given, composite: undefined };
  const { scope, scoresFailures, sources, weigh } = plan;
  const rows = join(
    sources.map((source) => rowsOf(plan, source, inFull)),
    " UNION ALL ",
  );
  const memberOf = (side: SideName) => and([raw(side), weigh && sql`weight IS NOT NULL`]);
  const [a, b] = SIDES.map(
    (side) => new GroupColumns(side, scoresFailures, memberOf(side), weigh && sql`weight`),
  ) as [GroupColumns, GroupColumns];
  const sides = SIDES.map(
    (side) =>
      sql`{scores: ${scoresSql(memberOf(side), plan)}, traffic: ${inFull ? trafficSql(raw(side), scope) : sql`NULL::int`}} AS ${raw(side)}`,
  );
  const centred = sql`(SELECT *, score - (FROM centre) AS value FROM r
    WHERE score IS NOT NULL ${scoresFailures ? sql`OR outcome = 'success'` : empty})`;
  return copyRow<Measured>(sql`
    WITH r AS MATERIALIZED (${weigh ? weigh(rows) : rows}),
      centre AS MATERIALIZED (SELECT coalesce(avg(score), 0) FROM r)
    SELECT (FROM centre) AS centre, ${join(sides)}, (SELECT count(score) FROM r WHERE a AND b) AS "inBoth",
      (SELECT {a: ${a.moments()}, b: ${b.moments()}, shared: ${productsSql(a.sums, b.sums)}}
       FROM ${clustersSql(centred, [a, b])}) AS moments`);
}
