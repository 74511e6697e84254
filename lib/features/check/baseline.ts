import { invalid } from "@/lib/base/errors";
import { contrast } from "@/lib/features/compare/compare";
import { planPair } from "@/lib/features/compare/experiments/compare";
import { loadPair } from "@/lib/features/compare/experiments/pair";
import { planGroups } from "@/lib/features/compare/groups";
import type { Contrast } from "@/lib/features/compare/schema";
import { FALSE, TRUE } from "@/lib/platform/db/sql";
import { clusterSql } from "@/lib/query/analytics/clusters";
import { runsIn } from "@/lib/query/selection/in-copy";
import type { Scope } from "@/lib/query/selection/schema";
import { inTraces, runsOf, type Selected } from "./subject";

interface Score {
  key: string;
  scope: Scope;
}

/** The subject `b` against its baseline `a`. Two experiments are paired by example. */
export async function compareWithBaseline(
  a: Selected,
  b: Selected,
  score: Score,
): Promise<Contrast> {
  const { key, scope } = score;
  if (a.project.id === b.project.id) {
    const runs = runsIn({ projectId: b.project.id, scope });
    const tests = { runs, a: inTraces(a.traces), b: inTraces(b.traces) };
    const found = await contrast(planGroups(key, b.book, { scope, ...tests }));
    const counts = [found.a.count, found.b.count];
    if (found.inBoth > 0 && counts.every((count) => count === found.inBoth))
      throw invalid("baseline", "It is the very same traces as those that are checked.");
    return found;
  }
  if (b.project.kind === "experiment") {
    const pair = await loadPair({ a: a.project.id, b: b.project.id, key }, ({ projectId }, scope) =>
      runsOf(projectId === a.project.id ? a : b, scope),
    );
    return contrast(planPair(pair));
  }
  const sources = [a, b].map((subject) => ({
    ...(subject === a ? { a: TRUE, b: FALSE } : { a: FALSE, b: TRUE }),
    book: subject.book.unreviewed(),
    runs: runsOf(subject, scope),
    cluster: clusterSql(key, subject.book, scope),
  }));
  const scoresFailures = sources.some(({ book }) => book.scoresFailures(key));
  return contrast({ key, scope, scoresFailures, sources });
}
