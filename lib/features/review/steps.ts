import { v5 } from "uuid";
import { isUserError, UserError } from "@/lib/base/errors";
import { JsonText } from "@/lib/base/json/json-text";
import type { FeedbackCreate } from "@/lib/ingest/batch";
import { transactionThatQueues } from "@/lib/ingest/queue-evaluations";
import { writeFeedback } from "@/lib/ingest/write-feedback";
import { currentVisit } from "@/lib/platform/access/caller";
import { rows, type SqlClient, sql, uuids } from "@/lib/platform/db/sql";
import { lockRuns } from "@/lib/query/runs/lock";
import { leaseEnd } from "./hold";
import { findTargets, runsOfItem } from "./labels";
import type { Step } from "./schema";

export interface Reviewer {
  id: string;
  memberId?: string;
}

/** Without sign-in, each browser is a reviewer. */
export function reviewerAt(browserId: string): Reviewer {
  const caller = currentVisit()?.caller;
  return caller?.kind === "member" ? { id: caller.id, memberId: caller.id } : { id: browserId };
}

const json = (text?: string) => (text?.trim() ? JsonText.of(text) : undefined);

function labelsOf(step: Step, targetsOf: (key: string) => string[]) {
  const { kind, answers, note } = step;
  if (kind === "undo") return [];
  // A note is the reason for each label. With no label to carry it, it gets a key of its own.
  const isCarried = !note.trim() || answers.some(({ text }) => text === undefined);
  return [...answers, ...(isCarried ? [] : [{ key: "note" }])].flatMap(
    ({ key, score, label, text }: Step["answers"][number], index) =>
      targetsOf(key).map((runId) => ({
        ...{ id: v5(`${step.id} ${index} ${runId}`, v5.URL), runId, key, score },
        ...{ value: json(label), comment: json(text ?? note) },
      })),
  );
}

const STATES = { label: "done", skip: "skipped", undo: "held" };

type QueueStep = Step & { queueId: string };

interface Earlier {
  state: string | null;
  labelIds: string[] | null;
  stepIds: string[] | null;
}

async function applyStep(tx: SqlClient, reviewer: Reviewer, step: QueueStep, runIds: string[]) {
  const { queueId, runId, kind } = step;
  await lockRuns(tx, runIds);
  const [earlier] = await rows<Earlier>(
    tx,
    sql`SELECT v.state, v.label_ids::text[] AS "labelIds", v.step_ids::text[] AS "stepIds"
        FROM review_items i LEFT JOIN reviews v
          ON v.run_id = i.run_id AND v.queue_id = i.queue_id AND v.reviewer_id = ${reviewer.id}::uuid
        WHERE i.run_id = ${runId}::uuid AND i.queue_id = ${queueId}::uuid`,
  );
  if (!earlier) throw new UserError(404, "Its run or its queue was deleted.");
  if (earlier.stepIds?.includes(step.id)) return;
  // The reviewer's other tab may still show an item that they have labelled.
  if (kind === "skip" && earlier.state === "done") return;
  const giver = { source: "app", queueId, reviewerId: reviewer.id, memberId: reviewer.memberId };
  const labels = labelsOf(step, await findTargets(tx, runId, runIds)).map(
    (label): FeedbackCreate => ({ ...label, ...giver }),
  );
  await tx.$executeRaw`
    DELETE FROM feedback WHERE run_id = ANY(${uuids(runIds)}) AND id = ANY(${uuids(earlier.labelIds ?? [])})`;
  const [refusal] = await writeFeedback(tx, labels, runIds);
  if (refusal) throw new UserError(422, refusal.reason);
  await tx.$executeRaw`
    INSERT INTO reviews AS v (run_id, queue_id, reviewer_id, state, state_at, label_ids, step_ids)
    VALUES (${runId}::uuid, ${queueId}::uuid, ${reviewer.id}::uuid, ${STATES[kind]},
      ${kind === "undo" ? leaseEnd() : new Date()}::timestamptz,
      ${uuids(labels.map(({ id }) => id))}, ${uuids([step.id])})
    ON CONFLICT (run_id, queue_id, reviewer_id) DO UPDATE
    SET state = excluded.state, state_at = excluded.state_at, label_ids = excluded.label_ids,
      step_ids = v.step_ids || excluded.step_ids`;
}

/**
 * Applies steps in order, and gives the reasons why any can never be. A label counts even if its
 * lease ran out or the rubric changed while it waited in a browser.
 */
export async function applySteps(reviewer: Reviewer, steps: QueueStep[]) {
  const refusals: string[] = [];
  for (const step of steps) {
    try {
      const runIds = await runsOfItem(step.runId);
      await transactionThatQueues({ feedback: runIds.map((runId) => ({ runId })) }, (tx) =>
        applyStep(tx, reviewer, step, runIds),
      );
    } catch (error) {
      if (!isUserError(error) || error.status >= 500) throw error;
      if (step.kind === "label") refusals.push(error.message);
    }
  }
  return refusals;
}
