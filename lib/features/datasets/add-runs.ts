import { z } from "zod";
import { distinct, groupBy } from "@/lib/base/collections";
import { notFound, tooLarge } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { typedName } from "@/lib/base/text";
import { findRuns } from "@/lib/features/review/add";
import { MOST_ITEMS, sizeSchema, sourceSchema } from "@/lib/features/review/schema";
import { transaction } from "@/lib/platform/db/client";
import { sql } from "@/lib/platform/db/sql";
import { lockDataset, requireAllProjects } from "@/lib/query/datasets/read";
import { splitsSchema } from "@/lib/query/datasets/schema";
import { streamWithBorrowed } from "@/lib/query/payloads/borrowed";
import { feedbackOnRuns } from "@/lib/query/scores/feedback-records";
import { insertExamples } from "./add-examples";
import { findSources } from "./example-page";
import { asObject, correctionIn, noteIn } from "./reference";
import { insertDataset } from "./save";

export const addRunsSchema = z.object({
  /** One that exists, or the name of a new one. */
  dataset: z.union([
    z.object({ id: uuidSchema }),
    z.object({ name: typedName(LIMITS.nameLength, "Enter a name.") }),
  ]),
  runs: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("picked"), runIds: z.array(uuidSchema).max(MOST_ITEMS) }),
    z.object({
      kind: z.literal("newest"),
      projectId: uuidSchema,
      selection: sourceSchema,
      size: sizeSchema,
    }),
    z.object({
      kind: z.literal("edited"),
      runId: uuidSchema,
      /** Left out where they were not edited, since they may be more than a form can send. */
      inputs: z.string().optional(),
      outputs: z.string().nullish(),
    }),
  ]),
  /** Whether a run's own output is the reference, where nobody has corrected it. */
  trustsOutputs: z.boolean(),
  splits: splitsSchema.default([]),
});
type Adding = z.output<typeof addRunsSchema>;

/** What each run that still exists would give, in the order asked. */
async function draftsOf(runIds: string[]) {
  requireAllProjects();
  const sources = await findSources(runIds);
  const feedback = groupBy(await feedbackOnRuns([...sources.keys()]), ({ runId }) => runId);
  const said = new Map<string, Record<"inputs" | "outputs", string | null>>();
  let size = 0;
  for await (const payloads of streamWithBorrowed([...sources.keys()])) {
    for (const [id, , { inputs, outputs }] of payloads) {
      size += (inputs?.length ?? 0) + (outputs?.length ?? 0);
      if (size > LIMITS.requestBytes) throw tooLarge("These hold over 100 MB. Add fewer at once.");
      said.set(id, { inputs: asObject(inputs, "input"), outputs: asObject(outputs, "output") });
    }
  }
  return distinct(runIds).flatMap((id) => {
    const [source, exchange, records = []] = [sources.get(id), said.get(id), feedback.get(id)];
    if (!source || !exchange) return [];
    const correction = correctionIn(records, exchange.outputs);
    return { source, ...exchange, correction, note: noteIn(records) };
  });
}

/** For the form that adds one run. */
export async function readDraft(runId: string) {
  const [draft] = await draftsOf([runId]);
  if (!draft) throw notFound(`Run ${runId}`);
  return draft;
}

function idsOf(runs: Adding["runs"]): Promise<string[]> | string[] {
  if (runs.kind !== "newest") return runs.kind === "picked" ? runs.runIds : [runs.runId];
  const { projectId, selection: source, size: limit } = runs;
  return findRuns({ projectId, source, except: [], order: sql`r.start_time DESC, r.id`, limit });
}

/** Copies runs into examples. A run that the dataset already has is left as it is there. */
export async function addRunsToDataset({ dataset: target, runs, trustsOutputs, splits }: Adding) {
  const runIds = distinct(await idsOf(runs));
  const edits = runs.kind === "edited" ? runs : undefined;
  const examples = (await draftsOf(runIds)).flatMap(({ source, correction, ...draft }) => {
    const inputs = edits?.inputs ?? draft.inputs;
    const offered = correction ?? (trustsOutputs ? draft.outputs : null);
    const outputs = edits?.outputs === undefined ? offered : edits.outputs;
    return inputs === null ? [] : { inputs, outputs, splits, source };
  });
  return transaction(async (tx) => {
    const { id: datasetId, name } = await ("id" in target
      ? lockDataset(tx, target.id)
      : insertDataset(tx, target));
    const present = await tx.example.findMany({
      where: { datasetId, untilVersion: null, sourceRunId: { in: runIds } },
      select: { id: true, sourceRunId: true },
    });
    const had = new Set(present.map(({ sourceRunId }) => sourceRunId));
    const fresh = examples.filter(({ source }) => !had.has(source.runId));
    const { added } = await insertExamples(tx, datasetId, fresh);
    const empty = runIds.length - had.size - added;
    return { datasetId, name, added, empty, present: had.size, presentId: present[0]?.id };
  });
}
