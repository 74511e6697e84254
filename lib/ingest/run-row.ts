import { isRecord, type JsonText } from "@/lib/base/json/json-text";
import { clip, storable } from "@/lib/base/text";
import { toMicros } from "@/lib/base/time/instant";
import { indexedMetadata } from "@/lib/query/payloads/metadata";
import { isFailure } from "@/lib/query/payloads/pause";
import type { PriceList } from "@/lib/query/prices/price-list";
import type { RunStatus } from "@/lib/query/runs/replies";
import type { RunFields } from "./batch";
import type { RunState } from "./merge";
import { modelCallOf } from "./model-call";

/** The columns that a new price or a new release may read differently from the same payload. */
export const READ_COLUMNS = {
  status: "text",
  blank_inputs: "boolean",
  blank_outputs: "boolean",
  model: "text",
  own_tokens: "float8[]",
  own_cost: "float8[]",
  cost_sent: "boolean",
};

/** The columns of `runs` that follow from the run alone. */
export const OWN_COLUMNS = {
  ...READ_COLUMNS,
  project_id: "uuid",
  parent_id: "uuid",
  example_id: "uuid",
  start_time: "timestamptz",
  end_time: "timestamptz",
  received_at: "timestamptz",
  latency: "float8",
  has_inputs: "boolean",
  has_outputs: "boolean",
  run_type: "text",
  name: "text",
  tags: "text[]",
  metadata: "jsonb",
};

const LONGEST_NAME = 1000;

function statusOf({ error, endTime }: RunFields): RunStatus {
  if (isFailure(error)) return "error";
  return endTime ? "success" : "pending";
}

/** Nothing longer is taken to be blank, which spares parsing it. */
const LONGEST_BLANK = 100;

function holdsNothing(value: unknown): boolean {
  if (Array.isArray(value) || isRecord(value)) return Object.values(value).every(holdsNothing);
  return value === null;
}

/** What tracers send for no arguments or no result. Empty text and an empty list are results. */
function isBlank(payload: JsonText | undefined, isResult: boolean): true | null {
  if (!payload || payload.text.length > LONGEST_BLANK) return null;
  return (holdsNothing(payload.value) && !(isResult && payload.text.includes("["))) || null;
}

export function toRunRow({ id, projectId, receivedAt, fields }: RunState, prices: PriceList) {
  const { endTime, startTime = endTime ?? receivedAt } = fields;
  const metadata = indexedMetadata(fields.extra);
  return {
    id,
    project_id: projectId,
    // Without a trace id, the parent counts as the root until `linkTraces` learns better.
    trace_id: fields.traceId ?? fields.parentId ?? id,
    parent_id: fields.parentId ?? null,
    example_id: fields.referenceExampleId ?? null,
    start_time: startTime,
    end_time: endTime ?? null,
    received_at: receivedAt,
    // A fast run can be reported as ending some microseconds before its start.
    latency:
      endTime && fields.startTime
        ? Math.max(0, toMicros(endTime) - toMicros(startTime)) / 1e6
        : null,
    has_inputs: fields.inputs !== undefined,
    has_outputs: fields.outputs !== undefined,
    status: statusOf(fields),
    run_type: storable(clip(fields.runType ?? "chain", LONGEST_NAME)),
    name: storable(clip(fields.name ?? "Unnamed run", LONGEST_NAME)),
    blank_inputs: isBlank(fields.inputs, false),
    blank_outputs: isBlank(fields.outputs, true),
    ...modelCallOf(fields, metadata, startTime, prices),
    tags: fields.tags?.length ? fields.tags.map(storable) : null,
    metadata: metadata.size > 0 ? Object.fromEntries(metadata) : null,
  };
}

export type RunRow = ReturnType<typeof toRunRow>;
