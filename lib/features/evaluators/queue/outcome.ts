export interface Score {
  key: string;
  score: number | null;
  label?: string;
  comment?: string;
}

/** What came of scoring one run. */
export interface Outcome {
  /** `capped`: a judge had used up its calls for the day. */
  state: "scored" | "failed" | "skipped" | "capped";
  scores?: Score[];
  /** Why there is no score. */
  reason?: string;
  /** A judge's reasoning, or what code printed. */
  notes?: string;
  seconds?: number;
  inputTokens?: number;
  cachedTokens?: number;
  outputTokens?: number;
  /** Set where trying again may help: the seconds that the endpoint asked to wait, or 0. */
  retryAfter?: number;
  /** No run can be scored until someone adds credit, mends a key or a prompt, or a quota is renewed. */
  isBlocked?: boolean;
}

export type Result = Outcome & {
  runId: string;
  projectId?: string;
  /** Set where the verdict is on a whole thread. The run is then the head of its latest turn. */
  threadId?: string;
};

/** In the order in which they are claimed: lapsed leases, live traffic, then a backfill's. */
export const OPEN_STATES = ["running", "queued", "backlog"] as const;
export type State = (typeof OPEN_STATES)[number] | Outcome["state"];

/** The state of a turn whose thread has gone on. It is in no log, and keeps the turn from being queued again. */
export const SUPERSEDED = "superseded";

export const LOG_STATES = ["scored", "failed", "queued", "capped", "skipped"] as const;
export type LogState = (typeof LOG_STATES)[number];

export const toLogState = (state: State): LogState =>
  state === "running" || state === "backlog" ? "queued" : state;

export const statesBehind = (state: LogState): readonly State[] =>
  state === "queued" ? OPEN_STATES : [state];
