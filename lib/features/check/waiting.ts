import { sum } from "@/lib/base/collections";
import { OPEN_STATES, type State } from "@/lib/features/evaluators/queue/outcome";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { db } from "@/lib/platform/db/client";
import { join, oneOf, rows, sql, uuids } from "@/lib/platform/db/sql";
import { copyRow } from "@/lib/query/copy/read";
import { type Filter, nodesOf } from "@/lib/query/filters/tree";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { dependenciesOf } from "@/lib/query/selection/rule";
import { type Subject, select } from "./subject";

export const writersOf = (keys: string[], evaluators: OnlineEvaluator[]) =>
  evaluators.filter((evaluator) => evaluator.keys.some((key) => keys.includes(key)));

/** A test of whether the trace of the run `r` has an evaluation in one of these states. */
export async function hasEvaluations(
  { project, period, began }: Subject,
  evaluators: OnlineEvaluator[],
  states: readonly State[],
) {
  // A child may start after the period in which its trace did.
  const [found] = await rows<{ ids: string | null }>(
    db(),
    sql`SELECT string_agg(r.trace_id::text, ',') AS ids FROM evaluations v JOIN runs r ON r.id = v.run_id
        WHERE v.evaluator_id = ANY(${uuids(evaluators.map(({ id }) => id))}) AND v.state IN (${join([...states])})
          AND (r.project_id = ${project.id}::uuid AND r.start_time >= ${period.from ?? "-infinity"}::timestamptz
            AND (NOT r.is_head OR r.received_at <= ${began}::timestamptz)) IS TRUE`,
  );
  return oneOf(sql`r.trace_id`, found?.ids?.split(",") ?? []);
}

const readsScores = (filter?: Filter) =>
  nodesOf(filter).some((node) => node.kind === "compare" && node.field.startsWith("feedback_"));

/** A judge of other keys is no reason to wait, unless a filter reads feedback. Code may write any key. */
async function awaitedBy({ project, filter, evaluators }: Subject, key: string) {
  const writers = writersOf((await loadScorebook(project.id)).keysUnder(key), evaluators);
  const readsFeedback =
    writers.some((writer) => dependenciesOf(writer).feedback) || readsScores(filter);
  return evaluators.filter(
    (one) => !one.paused && (readsFeedback || one.type !== "judge" || writers.includes(one)),
  );
}

/** A backfill queues only a few runs at a time. */
async function countUnqueued({ project, period }: Subject, evaluators: OnlineEvaluator[]) {
  // A lender's backfill is of its own runs.
  if (project.scoredBy !== project.datasetId) return 0;
  const backfills = await db().backfill.findMany({
    where: {
      evaluatorId: { in: evaluators.map(({ id }) => id) },
      state: "running",
      scanned: false,
    },
  });
  const isBefore = (end?: string | null, start?: string | null) => !!end && !!start && end < start;
  // It goes from the newest run back, and `place` is as far as it has come.
  const ahead = backfills.filter(
    ({ from, to, place }) => !isBefore(place[0] ?? to, period.from) && !isBefore(period.to, from),
  );
  return sum(ahead.map(({ total, queued }) => Math.max(1, total - queued)));
}

/** About how many of the traces have evaluations to come. It is 0 only if none has. */
export async function countWaiting(subject: Subject, key: string): Promise<number> {
  const evaluators = await awaitedBy(subject, key);
  if (evaluators.length === 0) return 0;
  // In the order in which work moves on, so that none slips between two reads.
  const unqueued = await countUnqueued(subject, evaluators);
  const isOpen = await hasEvaluations(subject, evaluators, OPEN_STATES);
  // A trace may come to match a filter by the very score that it waits for.
  const { traces } = await select(
    readsScores(subject.filter) ? { ...subject, filter: undefined } : subject,
  );
  const { open } = await copyRow<{ open: number }>(
    sql`SELECT count(*) AS open ${traces} AND ${isOpen}`,
  );
  return unqueued + open;
}
