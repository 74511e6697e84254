import type { Instant } from "@/lib/base/time/instant";
import type { Bucket } from "@/lib/features/charts/schema";
import type { Usage } from "@/lib/features/evaluators/judge/budget";
import type { Spent } from "@/lib/features/evaluators/judge/spend";
import type { LogState, Outcome } from "@/lib/features/evaluators/queue/outcome";
import type { OnlineEvaluator } from "./schema";

/** Evaluations are counted this far, which keeps a busy evaluator's row quick to read. */
export const COUNT_LIMIT = 10_000;

export interface BackfillProgress {
  state: "running" | "cancelled" | "done";
  done: number;
  total: number;
}

/** A judge's wait for its endpoint. */
export interface Rest {
  until: Instant;
  reason: string | null;
}

/** A composite or evaluator that has a key. */
export interface KeyOwner {
  key: string;
  id: string;
  name: string;
  isComposite: boolean;
}

export interface Activity {
  resting: Rest | null;
  counts: Record<LogState, number>;
  backfill: BackfillProgress | null;
  /** A judge's calls and tokens of this UTC day. */
  today: (Usage & { backfillWaits: boolean }) | null;
  /** What a judge's calls have cost. */
  spent: Spent | null;
}

export type EvaluatorSummary = OnlineEvaluator &
  Activity & {
    /** These three are about its first key. */
    mean: number | null;
    scored: number;
    sparkline: Bucket[];
    /** The composites that use its keys. */
    usedBy: string[];
    /** Others that have its keys too, as could be saved in the past. */
    sharesWith: KeyOwner[];
  };

export interface TrialResult extends Omit<Outcome, "state" | "retryAfter" | "isBlocked"> {
  state: LogState;
  runId: string;
  /** Set where the whole thread was scored. */
  threadId?: string;
  runName: string;
  preview: string | null;
}

export interface LogEntry extends TrialResult {
  /** The run's, which may be an experiment that the evaluator scores. */
  projectId: string;
  /** When it finished. */
  time?: Instant;
  attempts: number;
  version?: number;
}

export interface LogPage {
  entries: LogEntry[];
  next: string | null;
}

export interface PromptPreview {
  runId: string;
  threadId?: string;
  runName: string;
  values: [path: string, value: string | null][];
}

/** Why an evaluator has not written a key on a run. */
export interface Gap {
  key: string;
  evaluatorId: string;
  evaluatorName: string;
  cause:
    | LogState
    | "unfinished"
    | "not root"
    | "filtered"
    | "unsampled"
    | "paused"
    | "earlier"
    | "not a turn"
    | "superseded";
  detail: string | null;
}
