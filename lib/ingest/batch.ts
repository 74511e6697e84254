import type { JsonText } from "@/lib/base/json/json-text";
import type { Instant } from "@/lib/base/time/instant";
import type { SqlClient } from "@/lib/platform/db/sql";
import type { PayloadField, RunHeader } from "@/lib/query/payloads/fields";
import type { Scale } from "@/lib/query/scores/feedback-configs";

export type RunFields = RunHeader & { [Field in PayloadField]?: JsonText };

export type ProjectRef = { id: string } | { name: string };

/** A field that is left out changes nothing. */
export interface RunWrite {
  kind: "post" | "patch";
  id: string;
  project?: ProjectRef;
  fields: RunFields;
  /** The id is unique only within its trace, so a run of another trace is not this one. */
  ownTrace?: boolean;
}

interface Confined {
  /** Came with an API key for this project, and may land in no other. */
  onlyProjectId?: string;
}

export interface FeedbackCreate extends Confined {
  id: string;
  /** The run, or for feedback on a whole project, the project. */
  runId: string;
  key: string;
  score?: number;
  value?: JsonText;
  comment?: JsonText;
  correction?: JsonText;
  source: string;
  /** Who gave it, as the server itself knows. Nothing that a sender says sets these. */
  memberId?: string;
  /** The review queue in which it was given, and by whom. */
  queueId?: string;
  reviewerId?: string;
  evaluator?: { id: string; version: number };
  failed?: boolean;
  sourceMetadata?: JsonText;
  extra?: JsonText;
  createdAt?: Instant;
  /** What the sender says the key's scores may be. */
  scale?: Scale;
}

export interface AttachmentWrite extends Confined {
  runId: string;
  name: string;
  contentType: string;
  data: Uint8Array<ArrayBuffer>;
}

export interface Refusal {
  /** What was refused, as in "Run 019c…". */
  subject: string;
  reason: string;
  /** The HTTP status, had it been sent alone. */
  status: number;
  project?: ProjectRef;
  /** Finds the project where the write named none. */
  runId?: string;
  /** Tells whose refusal it is, when several batches were written together. */
  item?: RunFields | FeedbackCreate;
}

/** What every way in is turned into. */
export interface Batch {
  runs: RunWrite[];
  feedback: FeedbackCreate[];
  attachments: AttachmentWrite[];
  /** Items that could not be read. */
  refusals: Refusal[];
  /** Reads from the transaction once all is written, which spares a reply a query of its own. */
  readBack?: (tx: SqlClient) => Promise<unknown>;
}

export const emptyBatch = (): Batch => ({ runs: [], feedback: [], attachments: [], refusals: [] });
