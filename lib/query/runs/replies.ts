import type { Instant } from "@/lib/base/time/instant";
import type { Example } from "@/lib/query/datasets/schema";
import type { FeedbackView } from "@/lib/query/scores/feedback";
import type { Explanation, RunScore, ScoreName } from "@/lib/query/scores/replies";

export type RunStatus = "success" | "error" | "pending";

export interface RunSummary {
  id: string;
  projectId: string;
  traceId: string;
  parentId: string | null;
  name: string;
  runType: string;
  status: RunStatus;
  startTime: Instant;
  endTime: Instant | null;
  /** Seconds. */
  latency: number | null;
  /** Token counts include the descendants'. */
  inputTokens: number | null;
  outputTokens: number | null;
  totalTokens: number | null;
  /** US dollars, with the descendants'. Null where a price is unknown. */
  promptCost: number | null;
  completionCost: number | null;
  totalCost: number | null;
  /** The model that this run itself called. */
  model: string | null;
  threadId: string | null;
  tags: string[];
  /** The values that the run has, composites first. A list, since a key may be any text. */
  scores: RunScore[];
}

export interface RunListItem extends RunSummary {
  inputPreview: string | null;
  outputPreview: string | null;
  errorPreview: string | null;
}

export interface RunPage {
  runs: RunListItem[];
  next: string | null;
  /** Every score in the project, composites first. */
  columns: ScoreName[];
}

export interface Trace {
  traceId: string;
  /** In order of start time. A run's parent may not have arrived. */
  runs: RunSummary[];
}

export interface RunDetail extends RunSummary {
  /** JSON text as it arrived. `JSON.parse` would round large integers. */
  inputs: string | null;
  outputs: string | null;
  extra: string | null;
  events: string | null;
  error: string | null;
  /** Where a head has no question or answer of its own, the run that gives it. */
  questionRunId: string | null;
  answerRunId: string | null;
  attachments: { name: string; contentType: string; size: number; url: string }[];
  feedback: FeedbackView[];
  /** On an experiment's run, the example as it was run on. */
  example: Example | null;
  /** The composites that can apply to it. */
  composites: Explanation[];
}

/** Values seen in a project's recent runs, most frequent first, to suggest in filters. */
export interface Facets {
  names: string[];
  runTypes: string[];
  tags: string[];
  models: string[];
  metadata: { key: string; values: string[] }[];
  /** By feedback key. */
  labels: { key: string; values: string[] }[];
}
