import { v5 } from "uuid";
import { distinct } from "@/lib/collections";
import { copyFrom, given } from "@/lib/db/given";
import { rows, type SqlClient, sql, uuids } from "@/lib/db/sql";
import type { OnlineEvaluator } from "@/lib/evaluators/schema";
import type { FeedbackCreate } from "@/lib/ingest/batch";
import { writeFeedback } from "@/lib/ingest/write-feedback";
import { JsonText } from "@/lib/json/json-text";
import { markEvaluated } from "@/lib/retention/extend";
import { lockRuns } from "@/lib/runs/lock";
import { storable } from "@/lib/text";
import { type Claim, leasedSql } from "./lease";
import type { Outcome } from "./outcome";
import { transactionThatQueues } from "./queue";

export type Result = Outcome & { runId: string };

const COLUMNS = {
  state: "text",
  outcome: "text",
  duration: "float8",
  input_tokens: "int",
  output_tokens: "int",
  scores: "text",
  reason: "text",
  notes: "text",
};

const toRow = (result: Result) => ({
  run_id: result.runId,
  state: result.state,
  outcome: result.state,
  duration: result.seconds,
  input_tokens: result.inputTokens,
  output_tokens: result.outputTokens,
  scores: result.scores && JSON.stringify(result.scores),
  reason: result.reason && storable(result.reason),
  notes: result.notes && storable(result.notes),
});

/** Swaps the evaluator's earlier feedback for the new. A person's correction carries over. */
async function replaceFeedback(tx: SqlClient, evaluator: OnlineEvaluator, results: Result[]) {
  if (results.length === 0) return [];
  const { id: evaluatorId, version, type } = evaluator;
  const sourceMetadata = JsonText.of({ evaluator_id: evaluatorId, evaluator_version: version });
  const earlier = await rows<{ id: string; runId: string; correction: string | null }>(
    tx,
    sql`DELETE FROM feedback
        WHERE run_id = ANY(${uuids(results.map((result) => result.runId))})
          AND (source_metadata LIKE ${`{"evaluator_id":"${evaluatorId}"%`} OR deleted_at IS NOT NULL
               AND id = ANY(${uuids(results.flatMap((result) => idsOf(evaluatorId, result)))}))
        RETURNING id, run_id AS "runId", correction`,
  );
  const corrections = new Map(earlier.map(({ id, correction }) => [id, correction]));
  const creates = results.flatMap(({ runId, scores = [], notes }) =>
    scores.map(({ key, score, label }): FeedbackCreate => {
      const id = feedbackId(evaluatorId, runId, key);
      return {
        id,
        runId,
        key,
        score: score ?? undefined,
        value: label === undefined ? undefined : JsonText.of(label),
        comment: type === "judge" && notes ? JsonText.of(notes) : undefined,
        correction: JsonText.stored(corrections.get(id)),
        source: type === "judge" ? "model" : "evaluator",
        sourceMetadata,
      };
    }),
  );
  const emptied = earlier.map((record) => record.runId);
  const refusals = await writeFeedback(tx, creates, emptied);
  const refused = new Set(refusals.map((refusal) => refusal.item));
  await markEvaluated(tx, distinct(creates.filter((c) => !refused.has(c)).map((c) => c.runId)));
  return refusals;
}

const feedbackId = (evaluatorId: string, runId: string, key: string) =>
  v5(`${runId}/${key}`, evaluatorId);

const idsOf = (evaluatorId: string, { runId, scores = [] }: Result) =>
  scores.map(({ key }) => feedbackId(evaluatorId, runId, key));

async function learnKeys(tx: SqlClient, { id, version, keys }: OnlineEvaluator, results: Result[]) {
  const written = results.flatMap(({ scores = [] }) => scores.map(({ key }) => key));
  const fresh = distinct(written).filter((key) => !keys.includes(key));
  if (fresh.length === 0) return;
  // Another batch may have added some since the evaluator was read.
  await tx.$executeRaw`
    UPDATE evaluators
    SET keys = keys || ARRAY(SELECT key FROM unnest(${fresh}::text[]) key WHERE key <> ALL(keys))
    WHERE id = ${id}::uuid AND version = ${version}`;
}

/**
 * Ends evaluations and stores their scores, all or nothing. A worker that has lost its lease
 * changes nothing, and a failure leaves any earlier score as it was.
 */
export async function finish(evaluator: OnlineEvaluator, held: Claim, results: Result[]) {
  if (results.length === 0) return;
  const store = async (tx: SqlClient) => {
    const runIds = results.map((result) => result.runId);
    await lockRuns(tx, runIds);
    const ended = await rows<{ id: string }>(
      tx,
      sql`UPDATE evaluations SET ${copyFrom("given", COLUMNS)}, lease = NULL,
            state_at = now(), finished_at = now(), version = ${evaluator.version}
          FROM ${given({ run_id: "uuid", ...COLUMNS }, results.map(toRow))}
          WHERE evaluations.run_id = given.run_id AND ${leasedSql(held)}
          RETURNING evaluations.run_id AS id`,
    );
    const own = new Set(ended.map((run) => run.id));
    const decided = results.filter(
      ({ runId, state }) => own.has(runId) && (state === "scored" || state === "skipped"),
    );
    for (const { runId, reason } of await replaceFeedback(tx, evaluator, decided)) {
      await tx.$executeRaw`
        UPDATE evaluations SET state = 'failed', outcome = 'failed', reason = ${reason}
        WHERE run_id = ${runId}::uuid AND evaluator_id = ${evaluator.id}::uuid`;
    }
    await learnKeys(tx, evaluator, decided);
  };
  const feedback = results.filter(({ scores }) => scores);
  await transactionThatQueues({ feedback }, store);
}
