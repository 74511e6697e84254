import type { Db } from "@/lib/db/client";
import { columnNames, given, rows, sql, uuids } from "@/lib/db/sql";
import { rememberScales } from "@/lib/feedback/configs";
import { correctedScoreOf } from "@/lib/feedback/schema";
import { LIMITS } from "@/lib/limits";
import { refreshScores } from "@/lib/scores/refresh";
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
const TOO_MANY_KEYS = `A project may have at most ${LIMITS.keysPerProject} feedback keys.`;

/** Once a record has been updated or deleted, what it first held is no longer known. */
const isRepeat = (record: Known, earlier: Known) =>
  earlier.edited
    ? earlier.run_id === record.run_id
    : CONTENT.every((name) => earlier[name] === record[name]);

async function knownRecords(tx: Db, ids: string[]): Promise<Map<string, Known>> {
  if (ids.length === 0) return new Map();
  const known = await rows<Known>(
    tx,
    sql`SELECT id, run_id, key, score, value, comment, correction, modified_at IS NOT NULL AS edited
        FROM feedback WHERE id = ANY(${uuids(ids)})`,
  );
  return new Map(known.map((record) => [record.id, record]));
}

/** Stores feedback on locked runs, and refreshes their scores and those of `alsoRefresh`. */
export async function writeFeedback(
  tx: Db,
  creates: FeedbackCreate[],
  alsoRefresh: string[],
): Promise<Refusal[]> {
  const known = await knownRecords(
    tx,
    creates.map((create) => create.id),
  );
  const now = new Date().toISOString();
  const refusals: Refusal[] = [];
  const fresh: FeedbackCreate[] = [];
  for (const create of creates) {
    const record = toRecord(create, now);
    const earlier = known.get(create.id);
    if (!earlier) {
      known.set(create.id, record);
      fresh.push(create);
    } else if (!isRepeat(record, earlier)) refusals.push(refuseFeedback(create, ID_TAKEN));
  }
  if (fresh.length > 0) {
    const records = fresh.map((create) => known.get(create.id) as Known);
    await tx.$executeRaw`
      INSERT INTO feedback (${columnNames(COLUMNS)}) SELECT * FROM ${given(COLUMNS, records)}`;
    await rememberScales(tx, fresh);
  }

  const overflow = await refreshScores(tx, [
    ...fresh.map((create) => create.runId),
    ...alsoRefresh,
  ]);
  if (overflow.length === 0) return refusals;
  // Feedback that came before its run was acknowledged, so it stays, although it gives no value.
  const ids = new Set(overflow.map((record) => record.id));
  const unplaced = fresh.filter((create) => ids.delete(create.id));
  await tx.feedback.deleteMany({ where: { id: { in: unplaced.map((create) => create.id) } } });
  const early = overflow.filter(({ id, runId }) => ids.has(id) && alsoRefresh.includes(runId));
  await logRefusals(
    tx,
    early.map((record) => refuseFeedback({ ...record, source: "api" }, TOO_MANY_KEYS)),
  );
  return [...refusals, ...unplaced.map((create) => refuseFeedback(create, TOO_MANY_KEYS))];
}
