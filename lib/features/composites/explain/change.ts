import { NO_RUNS } from "@/lib/base/statistics/moments";
import type { Period } from "@/lib/base/time/range";
import { compositeIn } from "@/lib/features/composites/read";
import { sql } from "@/lib/platform/db/sql";
import { clusterSql, scopeOfScore } from "@/lib/query/analytics/clusters";
import { figuresOf } from "@/lib/query/analytics/figures";
import { findVersionChanges } from "@/lib/query/analytics/version-changes";
import { copyRow } from "@/lib/query/copy/read";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { rounded, roundScore } from "@/lib/query/scores/value";
import { selectRuns } from "@/lib/query/selection/in-copy";
import { findCauses, overallChange } from "./causes";
import { isEnough, LEAST_RUNS } from "./enough";
import type { Change, ChangeQuery, Mean } from "./schema";
import { readMoments } from "./segment-moments";
import { commonSegments } from "./segments";
import { contributionsSql, shareOut, type TermMeans, termMeansSql, withScoreSql } from "./totals";

type Means = TermMeans & Mean;

/** How a composite's mean differs between two periods: by which parts, and among which runs. */
export async function readChange(query: ChangeQuery): Promise<Change> {
  const { projectId, scope, filter } = query;
  const book = await loadScorebook(projectId);
  const composite = compositeIn(book, query.compositeId);
  const figures = figuresOf(book, composite.name);
  const scoresFailures = book.scoresFailures(composite.name);

  async function readPeriod(period: Period) {
    const selected = await selectRuns({ projectId, scope, filter, ...period }, book);
    const runs = sql`${withScoreSql(selected, composite, book)} WHERE ${figures.counts(sql`score`)}`;
    const { count, avg, ...terms } = await copyRow<Means>(
      sql`SELECT count(score) AS count, ${figures.mean(sql`score`)} AS avg, ${termMeansSql(composite, book)} AS means,
            ${scoresFailures ? sql`avg((nullif(outcome, 'pending') = 'error')::int)` : sql`NULL`} AS "failureRate",
            ${contributionsSql(composite, book)} AS contributions ${runs}`,
    );
    const mean = { count, avg: rounded(avg) };
    return { runs, mean, exact: avg ?? 0, ...terms };
  }
  const [earlier, later] = await Promise.all([readPeriod(query.before), readPeriod(query.after)]);
  const [before, after] = [earlier.mean, later.mean];
  const versions = await findVersionChanges(composite.name, book, {
    periods: [query.before, query.after],
  });
  const untested = { before, after, versions, margin: null, causes: [], tested: 0 };
  if (before.avg === null || after.avg === null) return { ...untested, change: null, parts: [] };

  const change = roundScore(after.avg - before.avg);
  const parts = shareOut(later.exact - earlier.exact, [earlier, later], composite, scoresFailures);
  if (Math.min(before.count, after.count) < LEAST_RUNS) return { ...untested, change, parts };

  const segments = await commonSegments(later.runs, after.count);
  const scored = scope === "runs" ? await scopeOfScore(composite.name, book) : scope;
  const cluster = clusterSql(composite.name, book, scored);
  const measure = { centre: before.avg, scoresFailures, cluster };
  const [first, second] = await Promise.all([
    readMoments(earlier.runs, measure, segments),
    readMoments(later.runs, measure, segments),
  ]);
  const all = { before: first.all, after: second.all };
  const { margin } = overallChange(all);
  if (!isEnough(all.before, all.after) || margin === Infinity)
    return { ...untested, change, parts };
  const measured = segments.map((segment, index) => ({
    ...segment,
    before: first.each[index] ?? NO_RUNS,
    after: second.each[index] ?? NO_RUNS,
  }));
  return {
    before,
    after,
    change,
    margin,
    parts,
    versions,
    causes: findCauses(all, measured, before.avg),
    tested: segments.length,
  };
}
