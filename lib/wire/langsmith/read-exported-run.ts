import { toUuid } from "@/lib/base/ids";
import { dig } from "@/lib/base/json/dig";
import { isRecord, JsonText, stringify } from "@/lib/base/json/json-text";
import { elementsOf, type Members, membersOf, readMember, valuesOf } from "@/lib/base/json/read";
import type { Batch, FeedbackCreate, RunFields, RunWrite } from "@/lib/ingest/batch";
import { sentCost } from "@/lib/ingest/model-call";
import { readItem } from "@/lib/ingest/refusals";
import { isModelCall, reportedUsage, usageReports } from "@/lib/ingest/usage";
import { addedScoresIn, exportedIdOf } from "./exported-run";
import { describeFeedback, readFeedback } from "./read-feedback";
import { readRun } from "./read-run";

type Derive = (source: string) => string;

const objectIn = (members: Members, name: string): Members => {
  const text = members.get(name);
  return text?.startsWith("{") ? membersOf(text) : new Map();
};

const toObject = (members: Members) =>
  Object.fromEntries([...members].map(([name, text]) => [name, new JsonText(text)]));

/** The tokens and cost that another tool's export gives beside a model call, where the call lacks them. */
function usageBeside(fields: RunFields, members: Members) {
  if (!isModelCall(fields.runType) || members.has("steelyard")) return undefined;
  const reports = usageReports(fields);
  const tokens = valuesOf(members, ["prompt_tokens", "completion_tokens", "total_tokens"]);
  const costs = valuesOf(members, ["prompt_cost", "completion_cost", "total_cost"]);
  const usage = {
    ...(!reportedUsage(reports) && Object.values(tokens).some(Boolean) && tokens),
    // Exports write 0 for a cost that they do not know.
    ...(!sentCost(reports) && !!sentCost([costs])?.total && costs),
  };
  return Object.keys(usage).length > 0 ? usage : undefined;
}

/** Exports put some of what tracers send inside `extra` beside it. */
function completeExtra(fields: RunFields, members: Members): void {
  const usage = usageBeside(fields, members);
  const added = [...objectIn(members, "custom_metadata"), ...objectIn(members, "metadata")];
  if (added.length === 0 && !usage) return;
  const extra = objectIn(members, "extra");
  const metadata = new Map([...added, ...objectIn(extra, "metadata")]);
  if (usage) {
    const reported = toObject(objectIn(metadata, "usage_metadata"));
    metadata.set("usage_metadata", stringify({ ...reported, ...usage }));
  }
  fields.extra = new JsonText(stringify({ ...toObject(extra), metadata: toObject(metadata) }));
}

/** Feedback records, or where an export has only their statistics, one record for each mean. */
function feedbackIn(members: Members): Members[] {
  const records = members.get("feedback");
  if (records?.startsWith("[")) return elementsOf(records).map(membersOf);
  const stats = readMember(members, "feedback_stats")?.value;
  return Object.entries(isRecord(stats) ? stats : {}).flatMap(([key, summary]) => {
    const [score, labels] = [dig(summary, "avg"), dig(summary, "values")];
    const values = typeof score === "number" || !isRecord(labels) ? [] : Object.keys(labels);
    const records = [
      ...(typeof score === "number" ? [{ score }] : []),
      ...values.map((value) => ({ value })),
    ];
    return records.map((record) => membersOf(JSON.stringify({ key, ...record })));
  });
}

const addedFeedbackIn = (members: Members) =>
  addedScoresIn(members).map(
    ([key, json]): Members =>
      new Map([
        ["key", JSON.stringify(key)],
        [/^["{[]/.test(json) ? "value" : "score", json],
      ]),
  );

export function readExportedFeedback(
  members: Members,
  runId: string,
  derive: Derive,
  place = 0,
): FeedbackCreate {
  const idIn = (name: string) => toUuid(members.get(name)?.slice(1, -1) ?? "");
  const id = derive(idIn("id") ?? `${runId} ${members.get("key")} ${place}`);
  const read = readFeedback(new Map([...members, ["id", `"${id}"`], ["run_id", `"${runId}"`]]));
  // A label stays a label, but joins no queue that is here.
  const [queue, reviewer] = [idIn("annotation_queue_id"), idIn("reviewer_id")];
  if (!queue || read.source !== "app") return read;
  const reviewerId = reviewer && derive(`reviewer ${reviewer}`);
  return { ...read, queueId: derive(`queue ${queue}`), reviewerId };
}

/** Adds an exported run and its feedback to the batch, under ids that `derive` gives. */
export function readExportedRun(batch: Batch, source: Members, projectId: string, derive: Derive) {
  const members = new Map([...source, ["session_id", `"${projectId}"`]]);
  // An export's attachments are links, which expire.
  for (const name of ["session_name", "attachments"]) members.delete(name);
  const kind = members.get("operation") === '"patch"' ? "patch" : "post";
  readRun(batch, kind, members, exportedIdOf(members));
  const write = batch.runs.at(-1) as RunWrite;
  const { fields } = write;
  write.id = derive(write.id);
  fields.traceId &&= derive(fields.traceId);
  fields.parentId &&= derive(fields.parentId);
  fields.dottedOrder &&= fields.dottedOrder.replace(/(?<=Z)[\da-f-]{32,36}/gi, derive);
  const lengthIsUnknown = members.get("latency") === "null" && fields.startTime === fields.endTime;
  if (lengthIsUnknown) fields.startTime = undefined;
  completeExtra(fields, members);
  const places = new Map<string | undefined, number>();
  for (const record of [...feedbackIn(members), ...addedFeedbackIn(members)]) {
    const place = places.get(record.get("key")) ?? 0;
    places.set(record.get("key"), place + 1);
    readItem(
      batch,
      () => describeFeedback(record),
      () => batch.feedback.push(readExportedFeedback(record, write.id, derive, place)),
    );
  }
}
