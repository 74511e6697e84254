import { z } from "zod";
import { invalid, isUserError, parse, tooLarge, UserError } from "@/lib/base/errors";
import { toUuid, uuidSchema } from "@/lib/base/ids";
import { isRecord, JsonText } from "@/lib/base/json/json-text";
import { type Members, readMember, valuesOf } from "@/lib/base/json/read";
import { LIMITS } from "@/lib/base/limits";
import { clip, storable } from "@/lib/base/text";
import { instantSchema, toInstant } from "@/lib/base/time/instant";
import type { AttachmentWrite, Batch, ProjectRef, RunFields, RunWrite } from "@/lib/ingest/batch";
import { readItem } from "@/lib/ingest/refusals";
import { PAYLOAD_FIELDS, type PayloadField } from "@/lib/query/payloads/fields";
import { projectNameSchema } from "@/lib/query/projects/schema";

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
const anyAsText = z.unknown().transform(asText);

export const headerSchema = z
  .object({
    id: uuidSchema,
    name: anyAsText,
    run_type: anyAsText,
    start_time: instantSchema,
    end_time: instantSchema,
    trace_id: uuidSchema,
    parent_run_id: uuidSchema,
    dotted_order: z.string(),
    // A bad example id is not worth losing the run over.
    reference_example_id: uuidSchema.optional().catch(undefined),
    tags: z.unknown().transform((tags) => [tags].flat().map(asText)),
    session_id: uuidSchema,
    session_name: projectNameSchema,
  })
  .partial();
const HEADER_NAMES = Object.keys(headerSchema.shape);

const SEGMENT = /^(\d{4})(\d\d)(\d\d)T(\d\d)(\d\d)(\d\d)(\d{1,9})Z/;

/** A dotted order lists the start and id of each ancestor, root first, and then the run's own. */
function readDottedOrder(order = "") {
  const segments = order.split(".");
  const idAt = (index: number) => toUuid(segments.at(index)?.replace(SEGMENT, "") ?? "");
  const start = SEGMENT.exec(segments.at(-1) ?? "")?.[0].replace(SEGMENT, "$1-$2-$3T$4:$5:$6.$7");
  return { traceId: idAt(0), parentId: idAt(-2), startTime: start ? toInstant(start) : undefined };
}

export function checkFieldSize(bytes: number): void {
  if (bytes <= LIMITS.fieldBytes) return;
  throw tooLarge(`A field or attachment may hold at most ${LIMITS.fieldBytes / 2 ** 20} MB.`);
}

export function toAttachment(
  runId: string,
  name: string,
  type: string,
  data: AttachmentWrite["data"],
) {
  checkFieldSize(data.length);
  const contentType = storable(clip(type.split(";")[0]?.trim().toLowerCase() ?? "", 100));
  return { runId, name: storable(clip(name, LIMITS.nameLength)), contentType, data };
}

/** Outside multipart, the JavaScript SDK sends bytes as `{"0": 137, "1": 80, …}`. */
const bytesSchema = z.preprocess(
  (bytes) =>
    isRecord(bytes) ? (bytes.type === "Buffer" ? bytes.data : Object.values(bytes)) : bytes,
  z.array(z.int().min(0).max(255)),
);
const attachmentsSchema = z.record(
  z.string(),
  z.union([
    z.tuple([z.string(), bytesSchema]),
    z
      .object({ mimeType: z.string(), data: bytesSchema })
      .transform((a) => [a.mimeType, a.data] as const),
  ]),
);

function readInlineAttachments(batch: Batch, runId: string, members: Members): void {
  const attachments = parse(attachmentsSchema, readMember(members, "attachments")?.value ?? {});
  for (const [name, [type, bytes]] of Object.entries(attachments)) {
    batch.attachments.push(toAttachment(runId, name, type, Uint8Array.from(bytes)));
  }
}

/** A payload that is not JSON is reported, and kept as the text that it is. */
function readPayload(fields: RunFields, field: PayloadField, members: Members): void {
  const text = members.get(field) ?? "";
  checkFieldSize(Buffer.byteLength(text));
  try {
    fields[field] = readMember(members, field);
  } catch (error) {
    if (!isUserError(error)) throw error;
    fields[field] = JsonText.of(text);
    throw new UserError(error.status, `${error.message} In a batch, it is kept as plain text.`);
  }
}

function projectOf(id?: string, name?: string): ProjectRef | undefined {
  if (id) return { id };
  return name === undefined ? undefined : { name };
}

/** Names a run that may be unreadable, as well as its text allows. */
export function describeRun(members: Members | undefined, id?: string) {
  const unquoted = (name: string) => members?.get(name)?.replace(/^"|"$/g, "");
  const shownId = id ?? unquoted("id") ?? "without an id";
  const project = projectOf(toUuid(unquoted("session_id") ?? ""), unquoted("session_name"));
  return { subject: `Run ${shownId}`, project, runId: toUuid(shownId) };
}

/**
 * Adds a run to the batch, and returns its id. `givenId` is the one in the path or part name.
 * A payload that is refused does not cost the rest of the run.
 */
export function readRun(batch: Batch, kind: RunWrite["kind"], members: Members, givenId?: string) {
  const given = Object.entries(valuesOf(members, HEADER_NAMES)).filter(([, value]) => value !== "");
  const header = parse(headerSchema, {
    ...Object.fromEntries(given),
    ...(givenId && { id: givenId }),
  });
  const { id, name } = header;
  if (!id) throw invalid("id", "A run needs an id.");
  const order = readDottedOrder(header.dotted_order);
  const parentId = header.parent_run_id ?? order.parentId;
  if (parentId === id) throw invalid("parent_run_id", "A run cannot be its own parent.");

  const project = projectOf(header.session_id, header.session_name);
  const fields: RunFields = {
    name,
    runType: header.run_type,
    startTime: header.start_time ?? (kind === "post" ? order.startTime : undefined),
    endTime: header.end_time,
    traceId: header.trace_id ?? order.traceId,
    parentId,
    dottedOrder: header.dotted_order,
    tags: header.tags,
    referenceExampleId: header.reference_example_id,
  };
  const describe = (part: string) => () => ({
    subject: `The ${part} of run ${id}`,
    project,
    runId: id,
  });
  for (const field of PAYLOAD_FIELDS) {
    readItem(batch, describe(field), () => readPayload(fields, field, members));
  }
  if (members.has("attachments")) {
    readItem(batch, describe("attachments"), () => readInlineAttachments(batch, id, members));
  }
  batch.runs.push({ kind, id, project, fields });
  return id;
}
