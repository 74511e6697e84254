import { columnNames, given } from "@/lib/platform/db/given";
import { isAmong, rows, type SqlClient, sql, uuids } from "@/lib/platform/db/sql";
import { refreshScores } from "@/lib/query/runs/refresh-scores";
import { correctedScoreOf } from "@/lib/query/scores/feedback";
import { rememberScales } from "@/lib/query/scores/feedback-configs";
import type { FeedbackCreate, Refusal } from "./batch";
import { logRefusals, refuseFeedback } from "./refusals";

const COLUMNS = {
  run_id: "uuid",
  id: "uuid",
  created_at: "timestamptz",
  score: "float8",
  corrected_score: "float8",
  key: "text",
  source: "text",
  member_id: "uuid",
  queue_id: "uuid",
  reviewer_id: "uuid",
  evaluator_id: "uuid",
  evaluator_version: "int",
  failed: "boolean",
  value: "text",
  comment: "text",
  correction: "text",
  source_metadata: "text",
  extra: "text",
  only_project_id: "uuid",
};

const toRecord = (create: FeedbackCreate, now: string) => ({
  run_id: create.runId,
  id: create.id,
  created_at: create.createdAt ?? now,
  score: create.score ?? null,
  corrected_score: correctedScoreOf(create.correction?.value),
  key: create.key,
  source: create.source,
  member_id: create.memberId,
  queue_id: create.queueId,
  reviewer_id: create.reviewerId,
  evaluator_id: create.evaluator?.id,
  evaluator_version: create.evaluator?.version,
  failed: create.failed ?? false,
  value: create.value?.text ?? null,
  comment: create.comment?.text ?? null,
  correction: create.correction?.text ?? null,
  source_metadata: create.sourceMetadata?.text,
  extra: create.extra?.text,
  only_project_id: create.onlyProjectId,
});

const CONTENT = ["run_id", "key", "score", "value", "comment", "correction"] as const;
type Known = Pick<ReturnType<typeof toRecord>, "id" | (typeof CONTENT)[number]> & {
  edited?: boolean;
};

const ID_TAKEN = "Other feedback already has this id. Update that record, or send a new id.";

/** Once a record has been updated or deleted, what it first held is no longer known. */
const isRepeat = (record: Known, earlier: Known) =>
  earlier.edited
    ? earlier.run_id === record.run_id
    : CONTENT.every((name) => earlier[name] === record[name]);

async function knownRecords(tx: SqlClient, ids: string[]): Promise<Map<string, Known>> {
  if (ids.length === 0) return new Map();
  const known = await rows<Known>(
    tx,
    sql`SELECT id, run_id, key, score, value, comment, correction, modified_at IS NOT NULL AS edited
        FROM feedback WHERE id = ANY(${uuids(ids)})`,
  );
  return new Map(known.map((record) => [record.id, record]));
}

/** Inserts the records whose id is free, and gives those ids. */
function insertNew(tx: SqlClient, records: Known[]) {
  const taken = sql`SELECT id FROM feedback WHERE id = ANY(${uuids(records.map(({ id }) => id))})`;
  return rows<{ id: string }>(
    tx,
    sql`INSERT INTO feedback (${columnNames(COLUMNS)})
        SELECT * FROM ${given(COLUMNS, records)} WHERE NOT ${isAmong(sql`id`, taken)} RETURNING id`,
  );
}

/** Stores feedback on locked runs, and refreshes their scores and those of `alsoRefresh`. */
export async function writeFeedback(
  tx: SqlClient,
  creates: FeedbackCreate[],
  alsoRefresh: string[],
): Promise<Refusal[]> {
  const now = new Date().toISOString();
  const records = creates.map((create) => ({ create, record: toRecord(create, now) }));
  const firsts = new Map(records.toReversed().map((item) => [item.create.id, item]));
  // Statements run in the order in which they are sent, so the scores include the new records.
  const [inserted, overflow] = await Promise.all([
    firsts.size > 0
      ? insertNew(tx, [...firsts.values()].map(({ record }) => record).reverse())
      : [],
    refreshScores(tx, [...creates.map((create) => create.runId), ...alsoRefresh]),
  ]);
  const fresh = inserted.flatMap(({ id }) => firsts.get(id)?.create ?? []);
  await rememberScales(tx, fresh);

  const stored = new Set(fresh);
  const others = records.filter(({ create }) => !stored.has(create));
  const known = await knownRecords(
    tx,
    others.map(({ create }) => create.id),
  );
  const refusals = others
    .filter(({ record }) => !isRepeat(record, known.get(record.id) ?? record))
    .map(({ create }) => refuseFeedback(create, ID_TAKEN));
  if (overflow.length === 0) return refusals;
  // Feedback that came before its run was acknowledged, so it stays, although it gives no value.
  const reasons = new Map(overflow.map(({ id, reason }) => [id, reason]));
  const unplaced = fresh.flatMap((create) => {
    const reason = reasons.get(create.id);
    reasons.delete(create.id);
    return reason ? { ...create, refusal: refuseFeedback(create, reason) } : [];
  });
  await tx.$executeRaw`DELETE FROM feedback WHERE id = ANY(${uuids(unplaced.map(({ id }) => id))})`;
  await refreshScores(
    tx,
    unplaced.map(({ runId }) => runId),
  );
  const early = overflow.filter(({ id, runId }) => reasons.has(id) && alsoRefresh.includes(runId));
  await logRefusals(
    tx,
    early.map((record) => refuseFeedback({ ...record, source: "api" }, record.reason)),
  );
  return [...refusals, ...unplaced.map(({ refusal }) => refusal)];
}
