import { type SqlClient, uuids } from "@/lib/platform/db/sql";

/** Call with deleted feedback. A review whose labels are all gone is to be done again. */
export async function reopenUnlabelled(
  tx: SqlClient,
  deleted: { id: string; queueId: string | null }[],
): Promise<void> {
  const labels = deleted.filter(({ queueId }) => queueId);
  if (labels.length === 0) return;
  const ids = uuids(labels.map(({ id }) => id));
  await tx.$executeRaw`
    UPDATE reviews SET label_ids = ARRAY(SELECT id FROM unnest(label_ids) id WHERE id <> ALL(${ids})),
      state = CASE WHEN label_ids <@ ${ids} THEN 'held' ELSE state END,
      state_at = CASE WHEN label_ids <@ ${ids} THEN 'epoch' ELSE state_at END
    WHERE queue_id = ANY(${uuids(new Set(labels.flatMap(({ queueId }) => queueId ?? [])))}) AND label_ids && ${ids}`;
}
