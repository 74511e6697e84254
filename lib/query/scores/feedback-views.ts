import { JsonText } from "@/lib/base/json/json-text";
import { db } from "@/lib/platform/db/client";
import { scorerOf } from "@/lib/query/projects/scorer";
import { type Author, correctionReasonOf, type FeedbackView } from "./feedback";
import type { FeedbackRecord } from "./feedback-records";

/** Returns a function from each of the records to its author. */
async function loadAuthors(projectId: string, records: FeedbackRecord[]) {
  const memberIds = records.flatMap(({ memberId }) => memberId ?? []);
  const evaluatorIds = records.flatMap(({ evaluatorId }) => evaluatorId ?? []);
  const [members, evaluators] = await Promise.all([
    memberIds.length === 0 ? [] : db().member.findMany({ where: { id: { in: memberIds } } }),
    evaluatorIds.length === 0
      ? []
      : db().evaluator.findMany({
          where: { projectId: await scorerOf(projectId), id: { in: evaluatorIds } },
          select: { id: true, name: true, deletedAt: true },
        }),
  ]);
  return ({ memberId, evaluatorId, evaluatorVersion }: FeedbackRecord): Author | null => {
    if (memberId) {
      return { kind: "member", name: members.find(({ id }) => id === memberId)?.name ?? null };
    }
    const evaluator = evaluators.find(({ id }) => id === evaluatorId);
    if (!evaluator || evaluatorVersion === null) return null;
    const { id, name, deletedAt } = evaluator;
    return { kind: "evaluator", id, name, version: evaluatorVersion, isDeleted: !!deletedAt };
  };
}

/** A project's records as pages show them. */
export async function toFeedbackViews(
  projectId: string,
  records: FeedbackRecord[],
): Promise<FeedbackView[]> {
  const authorOf = await loadAuthors(projectId, records);
  const queueIds = records.flatMap(({ queueId }) => queueId ?? []);
  const queues =
    queueIds.length === 0
      ? []
      : await db().reviewQueue.findMany({ where: { id: { in: queueIds } } });
  const queueOf = (id: string) => ({ id, name: queues.find((one) => one.id === id)?.name ?? null });
  return records.map((record) => ({
    id: record.id,
    key: record.key,
    score: record.score,
    correctedScore: record.correctedScore,
    correctionReason: correctionReasonOf(JsonText.stored(record.correction)?.value),
    value: JsonText.stored(record.value)?.display ?? null,
    comment: JsonText.stored(record.comment)?.display ?? null,
    source: record.source,
    author: authorOf(record),
    queue: record.queueId ? queueOf(record.queueId) : null,
    createdAt: record.createdAt,
  }));
}
