import { JsonText } from "@/lib/base/json/json-text";
import { examplesOfRuns } from "@/lib/query/datasets/run-examples";
import { explainComposites } from "@/lib/query/scores/breakdown";
import { toFeedbackViews } from "@/lib/query/scores/feedback-views";
import { attachmentPath } from "./attachments";
import { getRunRecord } from "./records";
import type { RunDetail } from "./replies";
import { withScores } from "./summary";

export async function getRunDetail(id: string): Promise<RunDetail> {
  const record = await getRunRecord(id);
  const { header: _, serialized: __, book, ...run } = record;
  return {
    ...withScores(run, book),
    error: run.status === "error" ? (JsonText.stored(run.error)?.display ?? null) : null,
    attachments: (run.attachments ?? []).map((attachment) => ({
      ...attachment,
      url: attachmentPath(run.id, attachment.name),
    })),
    feedback: await toFeedbackViews(run.projectId, run.feedback),
    example: (await examplesOfRuns([record])).get(run.id) ?? null,
    composites: explainComposites(book, run),
  };
}
