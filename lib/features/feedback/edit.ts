import { v7 as uuid } from "uuid";
import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { conflict } from "@/lib/base/errors";
import { isRecord, JsonText } from "@/lib/base/json/json-text";
import { reopenUnlabelled } from "@/lib/features/review/reopen";
import { emptyBatch } from "@/lib/ingest/batch";
import { transactionThatQueues } from "@/lib/ingest/queue-evaluations";
import { writeOne } from "@/lib/ingest/write";
import { currentVisit } from "@/lib/platform/access/caller";
import { join, raw, rows, sql } from "@/lib/platform/db/sql";
import { retireUnusedKeys } from "@/lib/query/analytics/retire";
import { lockRuns } from "@/lib/query/runs/lock";
import { refreshScores } from "@/lib/query/runs/refresh-scores";
import { correctedScoreOf } from "@/lib/query/scores/feedback";
import { getFeedback, type ListedFeedback } from "./list";

/** Undefined leaves a field as it is, and null clears it. */
export interface FeedbackChanges {
  score?: number | null;
  value?: JsonText | null;
  comment?: JsonText | null;
  correction?: JsonText | null;
}

/** New values by column. */
type Edit = Record<string, string | number | Date | null | undefined>;

async function change(record: ListedFeedback, edit: Edit, base?: Base) {
  if (record.isComposite) {
    throw conflict(`${record.key} is a composite. Change its parts or its weights instead.`);
  }
  const { id, runId, projectId, key } = record;
  const runIds = runId ? [runId] : [];
  const settings = Object.entries({ ...edit, modified_at: new Date() }).flatMap(
    ([column, value]) => (value === undefined ? [] : sql`${raw(column)} = ${value}`),
  );
  const isIt = sql`run_id = ${runId ?? projectId}::uuid AND id = ${id}::uuid AND deleted_at IS NULL`;
  await transactionThatQueues({ feedback: runId ? [{ runId }] : [] }, async (tx) => {
    await lockRuns(tx, runIds);
    if (base) {
      const correction = sql`SELECT corrected_score AS "correctedScore" FROM feedback WHERE ${isIt}`;
      for (const current of await rows<object>(tx, correction)) refuseIfChanged(base, current);
    }
    await tx.$executeRaw`UPDATE feedback SET ${join(settings)} WHERE ${isIt}`;
    await refreshScores(tx, runIds);
    if (edit.deleted_at) await reopenUnlabelled(tx, [record]);
  });
  if (projectId && (edit.score === null || edit.corrected_score === null)) {
    await retireUnusedKeys(projectId, key);
  }
}

const textOf = (json?: JsonText | null) => (json ? json.text : json);

export async function updateFeedback(
  id: string,
  changes: FeedbackChanges,
  base?: Base,
): Promise<void> {
  const { score, value, comment, correction } = changes;
  const edit = {
    score,
    value: textOf(value),
    comment: textOf(comment),
    correction: textOf(correction),
    corrected_score: correction && correctedScoreOf(correction.value),
  };
  await change(await getFeedback(id), edit, base);
}

/** Sets or removes the corrected score with its reason, and keeps whatever else the correction says. */
export async function correctFeedback(
  id: string,
  score: number | null,
  base?: Base,
  reason?: string,
): Promise<void> {
  const held = JsonText.stored((await getFeedback(id)).correction)?.value;
  const { score: _, ...rest } = isRecord(held) ? held : { note: held, score: undefined };
  const correction = JsonText.of({
    ...rest,
    score: score ?? undefined,
    ...(reason !== undefined && { reason: reason || undefined }),
  });
  await updateFeedback(id, { correction: correction.text === "{}" ? null : correction }, base);
}

export async function deleteFeedback(id: string): Promise<void> {
  const blank = {
    score: null,
    corrected_score: null,
    value: null,
    comment: null,
    correction: null,
  };
  await change(await getFeedback(id), {
    ...blank,
    source_metadata: null,
    extra: null,
    deleted_at: new Date(),
  });
}

/** Feedback that a person gives in the app. */
export function addFeedback(input: {
  runId: string;
  key: string;
  score?: number;
  label?: string;
  comment?: string;
}): Promise<void> {
  const { runId, key, score, label, comment } = input;
  const text = (given?: string) => (given ? JsonText.of(given) : undefined);
  const create = { id: uuid(), runId, key, score, value: text(label), comment: text(comment) };
  const caller = currentVisit()?.caller;
  const memberId = caller?.kind === "member" ? caller.id : undefined;
  return writeOne({ ...emptyBatch(), feedback: [{ ...create, source: "app", memberId }] });
}
