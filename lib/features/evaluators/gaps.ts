import { usersOf } from "@/lib/features/composites/read";
import { type State, SUPERSEDED, toLogState } from "@/lib/features/evaluators/queue/outcome";
import { turnsOf } from "@/lib/features/threads/selection";
import { db } from "@/lib/platform/db/client";
import { rows, sql } from "@/lib/platform/db/sql";
import { parseFilter } from "@/lib/query/filters/parse";
import { getProject } from "@/lib/query/projects/read";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import { filterSql } from "@/lib/query/selection/in-database";
import { ownTests, runScopeOf } from "@/lib/query/selection/rule";
import { appliedTo } from "./applied";
import { listEvaluators } from "./read";
import type { Gap } from "./replies";
import type { OnlineEvaluator } from "./schema";
import { matchingThreads } from "./threads/turns";

type Facts = Record<keyof ReturnType<typeof ownTests> | "matches", boolean | null> & {
  state: State | typeof SUPERSEDED | null;
  threadId: string | null;
  reason: string | null;
};

function causeOf(facts: Facts, { paused, scope }: OnlineEvaluator): Gap["cause"] {
  if (facts.state === SUPERSEDED) return SUPERSEDED;
  const state = facts.state && toLogState(facts.state);
  if (state) return state === "queued" && paused ? "paused" : state;
  if (!facts.inScope) return scope === "threads" ? "not a turn" : "not root";
  if (!facts.finished) return "unfinished";
  if (!facts.matches) return "filtered";
  if (!facts.sampled) return "unsampled";
  return paused ? "paused" : "earlier";
}

async function gapsOf(evaluator: OnlineEvaluator, runId: string, book: Scorebook): Promise<Gap[]> {
  const { id, name, projectId, keys, scope } = evaluator;
  const isRun = sql`r.id = ${runId}::uuid`;
  const { finished, inScope, sampled } = ownTests(evaluator);
  const matches = await filterSql(
    parseFilter(evaluator.filter),
    book,
    isRun,
    runScopeOf(evaluator),
  );
  const [facts] = await rows<Facts>(
    db(),
    sql`SELECT v.state, v.reason, r.thread_id AS "threadId",
          ${finished} AS finished, ${inScope} AS "inScope",
          ${sampled} AS sampled, ${matches} AS matches
        FROM runs r LEFT JOIN evaluations v ON v.run_id = r.id AND v.evaluator_id = ${id}::uuid
        WHERE ${isRun} AND r.project_id = ${projectId}::uuid`,
  );
  if (!facts) return [];
  if (scope === "threads" && facts.threadId && !facts.matches) {
    const turns = turnsOf(projectId, [facts.threadId]);
    facts.matches = (await matchingThreads(evaluator, book, turns)).length > 0;
  }
  const gap = { evaluatorId: id, evaluatorName: name, cause: causeOf(facts, evaluator) };
  return keys.map((key) => ({ key, ...gap, detail: facts.reason }));
}

/** Where the evaluators of composites' parts stand with a run. A part that has none has no entry. */
export async function explainGaps(projectId: string, runId: string) {
  const book = await loadScorebook(projectId);
  const gaps: Gap[] = [];
  const { scoredBy } = await getProject(projectId);
  for (const listed of await listEvaluators(projectId)) {
    const evaluator = appliedTo({ ...listed, projectId: scoredBy ?? projectId }, projectId);
    const own = evaluator.keys.filter((key) => usersOf(book, key).length > 0);
    if (own.length > 0) gaps.push(...(await gapsOf({ ...evaluator, keys: own }, runId, book)));
  }
  return gaps;
}
