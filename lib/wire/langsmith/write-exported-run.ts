import { JsonText } from "@/lib/base/json/json-text";
import { wireCosts } from "@/lib/features/run-json/costs";
import { PAYLOAD_FIELDS } from "@/lib/query/payloads/fields";
import type { RunRecord } from "@/lib/query/runs/records";
import type { FeedbackRecord } from "@/lib/query/scores/feedback-records";

// Unlike the API's replies, these bend nothing to suit an SDK, so that they import to the same.

export const toExportedFeedback = (record: FeedbackRecord) => ({
  id: record.id,
  key: record.key,
  score: record.score,
  value: JsonText.stored(record.value),
  comment: JsonText.stored(record.comment),
  correction: JsonText.stored(record.correction),
  feedback_source: { type: record.source, metadata: JsonText.stored(record.sourceMetadata) },
  annotation_queue_id: record.queueId ?? undefined,
  reviewer_id: record.reviewerId ?? undefined,
  extra: JsonText.stored(record.extra),
  error: record.failed || undefined,
  created_at: record.createdAt,
});

export const toExportedRun = ({ header, ...run }: RunRecord) => ({
  id: run.id,
  trace_id: run.traceId,
  parent_run_id: run.parentId,
  dotted_order: header.dottedOrder,
  reference_example_id: header.referenceExampleId,
  name: header.name ?? run.name,
  run_type: header.runType ?? run.runType,
  status: run.status,
  start_time: run.startTime,
  end_time: run.endTime,
  latency: run.latency,
  prompt_tokens: run.inputTokens,
  completion_tokens: run.outputTokens,
  total_tokens: run.totalTokens,
  ...wireCosts(run),
  tags: header.tags,
  ...Object.fromEntries(PAYLOAD_FIELDS.map((field) => [field, JsonText.stored(run[field])])),
  scores: Object.fromEntries(run.book.values(run).map(({ key, value }) => [key, value])),
  feedback: run.feedback.map(toExportedFeedback),
});
