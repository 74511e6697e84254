import { sum } from "@/lib/base/collections";
import type { Instant } from "@/lib/base/time/instant";
import type { Period } from "@/lib/base/time/range";
import { appliedTo } from "@/lib/features/evaluators/applied";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { copyLatestTurnSql } from "@/lib/features/evaluators/threads/turns";
import { direct } from "@/lib/platform/db/client";
import type { Place } from "@/lib/platform/db/keyset-slices";
import { and, instant, oneOf, rows, type Sql, sql } from "@/lib/platform/db/sql";
import { copyRow } from "@/lib/query/copy/read";
import { parseFilter } from "@/lib/query/filters/parse";
import { projectsUnder } from "@/lib/query/projects/scorer";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { runsIn, selectRuns } from "@/lib/query/selection/in-copy";
import { ownSql, runScopeOf } from "@/lib/query/selection/rule";
import { OPEN_STATES, type State } from "./outcome";

const FINISHED_STATES = ["scored", "skipped", "failed", "capped"] as const;

const IDS = { perRead: 20_000, perCount: 200_000 };

export interface Plan extends Period {
  /** Also takes the runs that the evaluator has already scored. */
  rescore: boolean;
}

/** A backfill passes over runs whose job is in one of these, however long ago it finished. */
export const passedOver = ({ rescore }: Plan): State[] =>
  rescore ? [...OPEN_STATES] : [...OPEN_STATES, "scored", "skipped"];

/** The runs whose job is in a state, and passes a test, a few at a time. */
async function* runsInState(evaluatorId: string, state: State, passes?: Sql) {
  for (let after: Sql | undefined; ; ) {
    const found = await rows<{ id: string; at: Instant }>(
      direct(),
      sql`SELECT run_id AS id, ${instant("state_at")} AS at FROM evaluations
          WHERE evaluator_id = ${evaluatorId}::uuid AND state = ${state} AND ${and([passes, after])}
          ORDER BY state_at, run_id LIMIT ${IDS.perRead}`,
    );
    yield found.map(({ id }) => id);
    const last = found[IDS.perRead - 1];
    if (!last) return;
    after = sql`(state_at, run_id) > (${last.at}::timestamptz, ${last.id}::uuid)`;
  }
}

async function matchingRuns(rule: OnlineEvaluator, { from, to }: Plan): Promise<Sql> {
  const period = { projectId: rule.projectId, scope: runScopeOf(rule), from, to };
  const book = await loadScorebook(rule.projectId);
  const runs =
    rule.scope === "threads"
      ? runsIn(period, await copyLatestTurnSql(rule, book))
      : await selectRuns({ ...period, filter: parseFilter(rule.filter) }, book);
  return sql`${runs} AND ${ownSql(rule)}`;
}

/** How many runs are still to be queued, older than `after`. What has finished `since` is left alone. */
export async function countWanted(
  evaluator: OnlineEvaluator,
  plan: Plan,
  since?: Date,
  after?: Place,
) {
  const { id } = evaluator;
  const isOlder =
    after && sql`(r.start_time, r.id) < (${after[0]}::timestamptz, ${after[1]}::uuid)`;
  const matching: Sql[] = [];
  for (const projectId of await projectsUnder(evaluator.projectId)) {
    matching.push(await matchingRuns(appliedTo(evaluator, projectId), plan));
  }
  async function count(also?: Sql) {
    const countIn = (runs: Sql) =>
      copyRow<{ count: number }>(sql`SELECT count(*) AS count ${runs} AND ${and([also, isOlder])}`);
    return sum((await Promise.all(matching.map(countIn))).map((row) => row.count));
  }

  let wanted = await count();
  const done: string[] = [];
  const subtract = async () => {
    if (done.length > 0) wanted -= await count(oneOf(sql`r.id`, done.splice(0)));
  };
  for (const state of [...OPEN_STATES, ...FINISHED_STATES]) {
    const isPassed = passedOver(plan).includes(state);
    if (!isPassed && !since) continue;
    for await (const ids of runsInState(
      id,
      state,
      isPassed ? undefined : sql`state_at >= ${since}`,
    )) {
      if (done.push(...ids) >= IDS.perCount) await subtract();
    }
  }
  await subtract();
  // A job that finishes meanwhile may be met twice.
  return Math.max(0, wanted);
}
