import { explainComposites } from "@/lib/composites/explain";
import { toFeedbackView } from "@/lib/feedback/records";
import { JsonText } from "@/lib/json/json-text";
import { attachmentPath } from "./attachments";
import { getRunRecord } from "./records";
import { withScores } from "./summary";
import type { RunDetail } from "./views";

export async function getRunDetail(id: string): Promise<RunDetail> {
  const { header: _, serialized: __, book, ...run } = await getRunRecord(id);
  return {
    ...withScores(run, book),
    error: run.status === "error" ? (JsonText.stored(run.error)?.display ?? null) : null,
    attachments: (run.attachments ?? []).map((attachment) => ({
      ...attachment,
      url: attachmentPath(run.id, attachment.name),
    })),
    feedback: run.feedback.map(toFeedbackView),
    composites: explainComposites(book, run.scores),
  };
}
