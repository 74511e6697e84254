import { z } from "zod";
import { scaleSchema } from "@/lib/query/scores/feedback-configs";

const id = z.guid();
const time = z.iso.datetime({ offset: true });
const count = z.int();
const measure = z.number().nullable();
const text = z.string().nullable();
const object = z.record(z.string(), z.unknown());

export const bytes = z.string().meta({ format: "binary" });
export const withId = z.object({ id });
export const failure = z.object({ detail: z.string() });

export const accepted = z.object({
  refused: z.array(z.object({ subject: z.string(), reason: z.string() })),
});

export const pageOf = (item: z.ZodType) => z.object({ items: z.array(item), next_cursor: text });

const feedbackStats = z.record(
  z.string(),
  z.looseObject({ n: count, avg: measure, min: measure.optional(), max: measure.optional() }),
);

const usage = {
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  prompt_cost: measure,
  completion_cost: measure,
  total_cost: measure,
};
const previews = { inputs_preview: text, outputs_preview: text, error_preview: text };

const runFields = {
  id,
  name: z.string(),
  run_type: z.string(),
  status: z.string(),
  start_time: time,
  end_time: time.nullable(),
  first_token_time: time.nullable(),
  trace_id: id,
  thread_id: text,
  parent_run_ids: z.array(id),
  dotted_order: z.string(),
  reference_example_id: id.nullable(),
  tags: z.array(z.string()),
  inputs: object,
  outputs: object.nullable(),
  error: text,
  extra: object,
  events: z.array(z.unknown()).optional(),
  ...usage,
  feedback_stats: feedbackStats,
  app_path: z.string(),
};

export const run = z.object({
  ...runFields,
  session_id: id,
  parent_run_id: id.nullable(),
  direct_child_run_ids: z.array(id),
  child_run_ids: z.array(id),
  serialized: object.nullable(),
  s3_urls: z
    .record(z.string(), z.object({ presigned_url: z.string(), mime_type: z.string() }))
    .optional(),
});

export const runPage = z.object({
  runs: z.array(run.extend(previews).partial()),
  cursors: z.object({ next: text }),
});

export const runV2 = z
  .object({
    ...runFields,
    ...previews,
    project_id: id,
    is_root: z.boolean(),
    is_in_dataset: z.boolean(),
    latency_seconds: measure,
    metadata: object,
    manifest: object.nullable(),
    attachments: z.record(z.string(), z.string()),
  })
  .partial();

export const trace = z.object({
  root_run: runV2,
  trace_aggregates: runV2
    .pick({ total_tokens: true, total_cost: true, first_token_time: true })
    .optional(),
});

export const turn = runV2.extend({ turn_number: count, latency: measure }).partial();

export const runStats = z.object({
  run_count: count,
  error_rate: measure,
  latency_p50: measure,
  latency_p99: measure,
  last_run_start_time: time.nullable(),
  unpriced_count: count,
  ...usage,
  feedback_stats: feedbackStats,
});

export const project = runStats.partial().extend({
  id,
  tenant_id: id,
  name: z.string(),
  description: text,
  extra: object.nullable(),
  start_time: time,
  end_time: time.nullable(),
  reference_dataset_id: id.nullable(),
  session_feedback_stats: object.optional(),
});

export const projectV2 = project.extend({ type: z.enum(["PROJECT", "EXPERIMENT"]) });

export const thread = z.object({
  thread_id: z.string(),
  count,
  num_errored_turns: count,
  start_time: time,
  min_start_time: time,
  max_start_time: time,
  trace_id: id,
  first_trace_id: id,
  last_trace_id: id,
  first_inputs: text,
  last_outputs: text,
  last_error: text,
  latency_p50: measure,
  latency_p99: measure,
  total_tokens: count,
  total_cost: measure,
  feedback_stats: feedbackStats,
});

export const groups = z.object({
  groups: z.array(thread.extend({ filter: z.string() })),
  total: count,
});

const measures = z.object({
  latency_p50_seconds: measure,
  latency_p99_seconds: measure,
  ...usage,
});

export const threadStats = measures
  .extend({
    turns: count,
    first_start_time: time.nullable(),
    last_start_time: time.nullable(),
    last_end_time: time.nullable(),
    feedback_stats: feedbackStats,
  })
  .partial();

const totals = measures
  .extend({ thread_count: count, trace_count: count, error_rate: measure })
  .partial();

export const threadTotals = totals.extend({
  buckets: z.array(totals.extend({ bucket_start_time: time })).optional(),
});

export const feedback = z.object({
  id,
  run_id: id.nullable(),
  trace_id: id.nullable(),
  session_id: id.nullable(),
  key: z.string(),
  score: measure,
  value: z.unknown(),
  comment: text,
  correction: z.unknown(),
  feedback_source: z.object({ type: z.string(), metadata: object, user_id: z.string().optional() }),
  extra: object.nullable(),
  error: z.boolean(),
  created_at: time,
  modified_at: time,
});

export const config = z.object({
  feedback_key: z.string(),
  feedback_config: scaleSchema,
  is_lower_score_better: z.boolean(),
  is_enforced: z.literal(false),
  tenant_id: id,
  modified_at: time,
});

export const token = z.object({ id, url: z.string(), expires_at: time });

const mean = z.object({ count, avg: measure });
export const series = z.object({ buckets: z.array(mean.extend({ start: time })), total: mean });

const shares = z.object({
  count: z.int(),
  labels: z.array(z.object({ label: z.string(), count: z.int(), share: z.number() })),
});
export const labelSeries = z.object({
  buckets: z.array(shares.extend({ start: time })),
  total: shares,
  labels_left_out: z.int(),
});

export const stored = { id, created_at: time, modified_at: time };
