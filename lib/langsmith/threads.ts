import { z } from "zod";
import { filterSchema } from "@/lib/filters/parse";
import { printFilter } from "@/lib/filters/print";
import { compare } from "@/lib/filters/tree";
import { uuidSchema } from "@/lib/ids";
import { listThreads } from "@/lib/threads/list";
import { totalThreads } from "@/lib/threads/totals";
import type { ThreadSummary } from "@/lib/threads/views";
import { instantSchema } from "@/lib/time/instant";
import { pooledStats } from "./feedback-stats";
import { offsetPageSchema, withoutNulls } from "./query-params";

export const toWireThread = (thread: ThreadSummary) => ({
  thread_id: thread.id,
  count: thread.runs,
  num_errored_turns: thread.errors,
  start_time: thread.lastStart,
  min_start_time: thread.firstStart,
  max_start_time: thread.lastStart,
  trace_id: thread.lastTraceId,
  first_trace_id: thread.firstTraceId,
  last_trace_id: thread.lastTraceId,
  first_inputs: thread.firstInput,
  last_outputs: thread.lastOutput,
  last_error: thread.lastError,
  latency_p50: thread.latencyP50,
  latency_p99: thread.latencyP99,
  total_tokens: thread.totalTokens ?? 0,
  total_cost: null,
  feedback_stats: pooledStats(thread.scores),
});

export const groupQuerySchema = withoutNulls(
  offsetPageSchema.extend({
    session_id: uuidSchema,
    group_by: z.enum(["conversation", "thread_id"]),
    filter: filterSchema.optional(),
    start_time: instantSchema.optional(),
    end_time: instantSchema.optional(),
  }),
);

export async function queryGroups(query: z.output<typeof groupQuerySchema>) {
  const { session_id: projectId, start_time: from, end_time: to, filter, offset, limit } = query;
  const selection = { projectId, from, to, filters: [filter] };
  const { threads, next } = await listThreads({ ...selection, limit: offset + limit }, offset);
  const isLastPage = !next && threads.length > 0;
  return {
    groups: threads.map((thread) => ({
      ...toWireThread(thread),
      filter: printFilter(compare("eq", "thread_id", thread.id)),
    })),
    total: isLastPage ? offset + threads.length : (await totalThreads(selection)).threads,
  };
}
