import { binEdges } from "@/lib/base/statistics/histogram";
import { bucketsOf } from "@/lib/features/charts/series";
import { compositeIn } from "@/lib/features/composites/read";
import { join, type Sql, sql } from "@/lib/platform/db/sql";
import { figuresOf } from "@/lib/query/analytics/figures";
import { binSql, placeSql } from "@/lib/query/analytics/places";
import { copyRow, copyRows } from "@/lib/query/copy/read";
import type { Composite } from "@/lib/query/scores/composite";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import { rounded, roundScore } from "@/lib/query/scores/value";
import { selectRuns } from "@/lib/query/selection/in-copy";
import type { Overview, OverviewQuery, Summary } from "./schema";
import { termsOf } from "./terms";
import { contributionsSql, withFailures, withScoreSql } from "./totals";

interface Row {
  /** Null for the whole period. */
  place: number | null;
  count: number;
  mean: number | null;
  contributions: (number | null)[];
  passed: number;
  passRate: number | null;
  range: [number | null, number | null];
}

/** How many of the runs have any of a composite's keys, and how many of those lack each part. */
async function readCoverage(runs: Sql, composite: Composite, book: Scorebook) {
  const { name } = composite;
  const lacking = book.formulas
    .stepsOf(composite)
    .parts.map(({ found }) => sql`count(*) - count(${book.toSql(found)})`);
  const counts = await copyRow<{ eligible: number; missing: number[] }>(
    sql`SELECT count(*) AS eligible, [${join(lacking)}] AS missing ${runs} AND ${book.hasSome(name)}`,
  );
  return { keys: book.keysUnder(name), ...counts };
}

async function readHistogram(scored: Sql, edges: number[]) {
  const bins = await copyRows<{ bin: number; runs: number }>(
    sql`SELECT ${binSql(sql`score`, edges.slice(1, -1))} AS bin, count(score) AS runs ${scored} GROUP BY 1`,
  );
  return {
    edges,
    counts: edges.slice(1).map((_, at) => bins.find(({ bin }) => bin === at)?.runs ?? 0),
  };
}

/** Everything that a composite's page charts. */
export async function readOverview({ compositeId, ...query }: OverviewQuery): Promise<Overview> {
  const { projectId, from, to } = query;
  const book = await loadScorebook(projectId);
  const composite = compositeIn(book, compositeId);
  const { name, level, passMark } = composite;
  const scope = level === "run" ? query.scope : "traces";
  const { bucket, edges, buckets } = await bucketsOf(query);
  const runs = await selectRuns({ ...query, scope }, book);
  const scored = withScoreSql(runs, composite, book);
  const figures = figuresOf(book, name);
  const scoresFailures = book.scoresFailures(name);
  const passes = book.passesSql(name, passMark ?? 0, sql`score`);
  const place = placeSql(edges.slice(1, -1));
  const [rows, bands, coverage] = await Promise.all([
    copyRows<Row>(
      sql`SELECT ${place} AS place, count(score) AS count, ${figures.mean(sql`score`)} AS mean,
            ${contributionsSql(composite, book)} AS contributions,
            coalesce(count_if(${passes}), 0)::bigint AS passed, ${figures.mean(sql`${passes}::int`)} AS "passRate",
            [min(score), max(score)] AS range
          ${scored} GROUP BY ROLLUP (place)`,
    ),
    // Quantiles are quicker in a pass of their own than beside the other aggregates.
    copyRows<{ place: number | null; band: [number, number] | null }>(
      sql`SELECT ${place} AS place, ${figures.quantiles(sql`score`, [0.1, 0.9])} AS band
          ${scored} GROUP BY ROLLUP (place)`,
    ),
    readCoverage(runs, composite, book),
  ]);
  const byPlace = new Map(rows.map((row) => [row.place, row]));

  function summaryAt(place: number | null): Summary {
    const { count = 0, mean, contributions = [], passed = 0, passRate } = byPlace.get(place) ?? {};
    const band = bands.find((row) => row.place === place)?.band;
    return {
      count,
      avg: rounded(mean),
      contributions: mean == null ? [] : withFailures(contributions, mean, scoresFailures),
      band: band ? [roundScore(band[0]), roundScore(band[1])] : null,
      passed: passMark == null ? null : passed,
      passRate: passMark == null ? null : rounded(passRate),
    };
  }

  const [lowest, highest] = byPlace.get(null)?.range ?? [];
  return {
    composite,
    terms: termsOf(composite, scoresFailures),
    period: { from, to },
    scope,
    bucket,
    buckets: buckets.map((period, place) => ({ ...period, ...summaryAt(place) })),
    total: summaryAt(null),
    histogram: await readHistogram(scored, binEdges(lowest ?? 0, highest ?? 1)),
    coverage,
  };
}
