import { invalid } from "@/lib/base/errors";
import { type Sql, sql } from "@/lib/platform/db/sql";
import { clusterSql, scopeOfVerdict } from "@/lib/query/analytics/clusters";
import { findVersionChanges } from "@/lib/query/analytics/version-changes";
import { copyRow } from "@/lib/query/copy/read";
import { type Filter, ofTrace } from "@/lib/query/filters/tree";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import { copyFilterSql, selectRuns } from "@/lib/query/selection/in-copy";
import type { Scope } from "@/lib/query/selection/schema";
import { compare, contrast } from "./compare";
import type { Plan } from "./measure";
import type { GroupComparison, GroupsQuery, SideName } from "./schema";

/** Two groups among some of a project's runs, with the turns of a thread as one cluster. */
export function planGroups(
  key: string,
  book: Scorebook,
  { scope, runs, a, b }: Record<SideName | "runs", Sql> & { scope: Scope },
): Plan {
  return {
    ...{ key, scope, composite: book.composites.get(key) },
    scoresFailures: book.scoresFailures(key),
    sources: [{ runs, a, b, book: book.unreviewed(), cluster: clusterSql(key, book, scope) }],
  };
}

/** Filters read scores as lists do, so that a link finds the same runs. */
async function testsOf(query: GroupsQuery, book: Scorebook, scope: Scope, isByTrace: boolean) {
  const { projectId, from, to } = query;
  const selection = (filter?: Filter) => ({
    ...{ projectId, scope, from, to },
    filter: isByTrace ? ofTrace(filter) : filter,
  });
  const [runs, a, b] = await Promise.all([
    selectRuns(selection(query.filter), book),
    copyFilterSql(selection(query.a), book),
    copyFilterSql(selection(query.b), book),
  ]);
  return { scope, runs, a, b, isByTrace };
}

/** Often only the head says which variant ran. So the filters test traces where that alone gives both groups a score. */
async function findGroups(query: GroupsQuery, book: Scorebook) {
  const { key } = query;
  if (!book.composites.has(key) && !book.keys.has(key))
    throw invalid("key", "The project has no feedback key or composite of this name.");
  const own = await testsOf(query, book, await scopeOfVerdict(key, book), false);
  async function bothHaveScores({ runs, a, b }: typeof own) {
    const some = (side: Sql) =>
      sql`EXISTS (SELECT 1 ${runs} AND ${side} AND ${book.sql(key)} IS NOT NULL)`;
    return (await copyRow<{ found: boolean }>(sql`SELECT ${some(a)} AND ${some(b)} AS found`))
      .found;
  }
  if (own.scope === "traces" || (await bothHaveScores(own))) return own;
  const byTrace = await testsOf(query, book, own.scope, true);
  return (await bothHaveScores(byTrace)) ? byTrace : own;
}

export async function contrastGroups(query: GroupsQuery) {
  const book = await loadScorebook(query.projectId);
  return contrast(planGroups(query.key, book, await findGroups(query, book)));
}

/** All that the Compare page shows. */
export async function compareGroups(query: GroupsQuery): Promise<GroupComparison> {
  const book = await loadScorebook(query.projectId);
  const period = { from: query.from, to: query.to };
  const groups = await findGroups(query, book);
  const [comparison, versions] = await Promise.all([
    compare(planGroups(query.key, book, groups), query.better),
    findVersionChanges(query.key, book, { periods: [period] }),
  ]);
  return { ...comparison, period, versions, isByTrace: groups.isByTrace };
}
