import { invalid } from "@/lib/base/errors";
import type { Sql } from "@/lib/platform/db/sql";
import { clusterSql, scopeOfScore } from "@/lib/query/analytics/clusters";
import { findVersionChanges } from "@/lib/query/analytics/version-changes";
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
  { scope, ...tests }: Record<SideName | "runs", Sql> & { scope: Scope },
): Plan {
  return {
    ...{ key, scope, composite: book.composites.get(key) },
    scoresFailures: book.scoresFailures(key),
    sources: [{ ...tests, book: book.unreviewed(), cluster: clusterSql(key, book, scope) }],
  };
}

/** Filters read scores as lists do, so that a link finds the same runs. */
async function planFor(query: GroupsQuery, book: Scorebook): Promise<Plan> {
  const { projectId, key, from, to, filter } = query;
  if (!book.composites.has(key) && !book.keys.has(key))
    throw invalid("key", "The project has no feedback key or composite of this name.");
  const scope = await scopeOfScore(key, book);
  const period = { projectId, scope, from, to };
  const [runs, a, b] = await Promise.all([
    selectRuns({ ...period, filter }, book),
    copyFilterSql({ ...period, filter: query.a }, book),
    copyFilterSql({ ...period, filter: query.b }, book),
  ]);
  return planGroups(key, book, { scope, runs, a, b });
}

export const contrastGroups = async (query: GroupsQuery) =>
  contrast(await planFor(query, await loadScorebook(query.projectId)));

/** All that the Compare page shows. */
export async function compareGroups(query: GroupsQuery): Promise<GroupComparison> {
  const book = await loadScorebook(query.projectId);
  const period = { from: query.from, to: query.to };
  const [comparison, versions] = await Promise.all([
    planFor(query, book).then((plan) => compare(plan, query.better)),
    findVersionChanges(query.key, book, { periods: [period] }),
  ]);
  return { ...comparison, period, versions };
}
