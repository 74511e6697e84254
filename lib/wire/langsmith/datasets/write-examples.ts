import { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { invalid, notFound } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { elementsOf, membersOf } from "@/lib/base/json/read";
import { LIMITS } from "@/lib/base/limits";
import { addExamples, type NewExample } from "@/lib/features/datasets/add-examples";
import { deleteExamples, editExamples } from "@/lib/features/datasets/edit-examples";
import { eraseExamples } from "@/lib/features/datasets/erase-examples";
import { followTests } from "@/lib/features/datasets/follow-tests";
import { toWireExample } from "@/lib/features/run-json/example";
import { readBody, readText } from "@/lib/platform/http/body";
import { splitMultipart } from "@/lib/platform/http/multipart";
import { datasetOfExample, listExamples } from "@/lib/query/datasets/examples";
import { getDataset } from "@/lib/query/datasets/read";
import { exchangesOf } from "@/lib/query/payloads/borrowed";
import { findRunRecords } from "@/lib/query/runs/records";
import { loadSummaries } from "@/lib/query/runs/summary";
import { readExampleParts, readExamples, type SentExample } from "./read-example";

export const examplesInForm = async (request: Request) =>
  readExampleParts(
    splitMultipart(
      await readBody(request, LIMITS.requestBytes),
      request.headers.get("content-type") ?? "",
    ),
  );

export const examplesInList = async (request: Request) =>
  readExamples(elementsOf(await readText(request, LIMITS.requestBytes)).map(membersOf));

async function exchangeOf(runId?: string) {
  const [exchange] = await exchangesOf(await findRunRecords(runId ? [runId] : []));
  if (!exchange) throw notFound(`The source run ${runId ?? "that use_source_run_io needs"}`);
  return exchange;
}

/** A source run need not have arrived, unless the example is to be made from it. */
async function withSources(sent: SentExample[]): Promise<NewExample[]> {
  const runs = await loadSummaries(distinct(sent.flatMap(({ sourceRunId }) => sourceRunId ?? [])));
  const byId = new Map(runs.map((run) => [run.id, run]));
  const examples: NewExample[] = [];
  for (const { sourceRunId: runId, usesSource, datasetId: _, ...example } of sent) {
    const own = usesSource ? await exchangeOf(runId) : undefined;
    const { traceId = null, projectId = null } = byId.get(runId ?? "") ?? {};
    examples.push({
      ...example,
      inputs: example.inputs ?? own?.inputs ?? "{}",
      outputs: example.outputs ?? own?.outputs,
      source: runId ? { runId, traceId, projectId } : null,
    });
  }
  return examples;
}

async function receipt(datasetId: string, ids: string[], saved: { version: number; asOf: string }) {
  await followTests(datasetId, saved.version);
  return { count: ids.length, example_ids: ids, as_of: saved.asOf };
}

export async function createExamples(datasetId: string, sent: SentExample[]) {
  const { id } = await getDataset(datasetId);
  const saved = await addExamples(id, await withSources(sent));
  return receipt(id, saved.ids, saved);
}

/** One request is one version of one dataset. */
function datasetNamedIn(sent: SentExample[]): string | undefined {
  const [named, other] = distinct(sent.flatMap(({ datasetId }) => datasetId ?? []));
  if (other) throw invalid("dataset_id", "Send each dataset's examples in a request of their own.");
  return named;
}

export async function postExamples(sent: SentExample[]) {
  if (sent.length === 0) return [];
  const datasetId = datasetNamedIn(sent);
  if (!datasetId) throw invalid("dataset_id", "Expected a UUID.");
  const { example_ids: ids } = await createExamples(datasetId, sent);
  return (await listExamples({ ids })).map(toWireExample);
}

export async function updateExamples(sent: SentExample[], named = datasetNamedIn(sent)) {
  const edits = sent.map(({ id, ...edit }) => {
    if (!id) throw invalid("id", "Each example needs its id.");
    return { ...edit, id };
  });
  const ids = edits.map(({ id }) => id);
  if (!named && ids.length === 0) throw invalid("examples", "Send at least one.");
  const { id } = await getDataset(named ?? (await datasetOfExample(ids[0] ?? "")));
  return receipt(id, ids, await editExamples(id, edits));
}

export const removalSchema = z.object({
  example_ids: z.array(uuidSchema).max(LIMITS.examplesPerDataset).default([]),
});

export const erasureSchema = removalSchema.extend({ hard_delete: z.boolean().default(false) });

export async function removeExamples(removal: { example_ids: string[]; hard_delete?: boolean }) {
  const ids = distinct(removal.example_ids);
  const remove = removal.hard_delete ? eraseExamples : deleteExamples;
  if (ids[0]) await remove(await datasetOfExample(ids[0]), ids);
  return { count: ids.length };
}
