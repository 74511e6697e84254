// Where an item's labels lie. One on a trace goes beside the score that it checks, which may be a child's.
import { db } from "@/lib/platform/db/client";
import { rows, type SqlClient, sql, uuids } from "@/lib/platform/db/sql";
import { FEEDBACK_COLUMNS, type FeedbackRecord } from "@/lib/query/scores/feedback-records";

/** The item's run, and for the head of a trace its children that have feedback. */
export async function runsOfItem(runId: string): Promise<string[]> {
  const ofHead = sql`FROM runs WHERE id = ${runId}::uuid AND is_head IS TRUE`;
  const children = await rows<{ id: string }>(
    db(),
    sql`SELECT id FROM runs WHERE trace_id = (SELECT trace_id ${ofHead})
          AND project_id::text = (SELECT project_id::text ${ofHead})
          AND id <> ${runId}::uuid AND (scores IS NOT NULL OR unscored_keys IS NOT NULL)`,
  );
  return [runId, ...children.map(({ id }) => id)];
}

/** Returns a function from a key to the runs that get its label: the item's, unless only children were scored. */
export async function findTargets(tx: SqlClient, runId: string, among: string[]) {
  const scored = await rows<{ id: string; key: string }>(
    tx,
    sql`SELECT DISTINCT run_id AS id, key FROM feedback
        WHERE run_id = ANY(${uuids(among)}) AND source <> 'app' AND deleted_at IS NULL`,
  );
  return (key: string) => {
    const ids = scored.filter((one) => one.key === key).map(({ id }) => id);
    return ids.length === 0 || ids.includes(runId) ? [runId] : ids;
  };
}

/** The labels that a queue gave to these items, each with its item's run as `itemId`. */
export async function labelsOfItems(queueId: string, runIds: string[]) {
  const reviews = await rows<{ id: string; itemId: string }>(
    db(),
    sql`SELECT unnest(label_ids) AS id, run_id AS "itemId" FROM reviews
        WHERE queue_id = ${queueId}::uuid AND run_id = ANY(${uuids(runIds)})`,
  );
  const itemOf = new Map(reviews.map(({ id, itemId }) => [id, itemId]));
  const labels = await rows<FeedbackRecord>(
    db(),
    sql`SELECT ${FEEDBACK_COLUMNS} FROM feedback f
        WHERE f.id = ANY(${uuids([...itemOf.keys()])}) AND f.deleted_at IS NULL ORDER BY f.created_at, f.id`,
  );
  return labels.map((label) => ({ ...label, itemId: itemOf.get(label.id) }));
}
