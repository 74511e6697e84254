import { z } from "zod";
import { groupBy } from "@/lib/base/collections";
import { invalid, notFound } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { toWireExample } from "@/lib/features/run-json/example";
import { toWireRuns } from "@/lib/features/run-json/run";
import { oneOf, sql } from "@/lib/platform/db/sql";
import { catchUp, copyRows } from "@/lib/query/copy/read";
import { datasetOfExample, getExample, listExamples } from "@/lib/query/datasets/examples";
import { examplesOf, getExperiment } from "@/lib/query/datasets/experiments";
import { getDataset } from "@/lib/query/datasets/read";
import { filterSchema } from "@/lib/query/filters/parse";
import { findRunRecords } from "@/lib/query/runs/records";
import { jsonObjectSchema, offsetPageSchema, unsupported, withoutNulls } from "../query-params";
import { asOfSchema, versionNumber } from "./versions";

/** Skips quoted text, and captures the key of an `exists`, which filters of runs do not have. */
const EXISTS = /\bexists\(\s*metadata\s*,|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/g;

export const exampleQuerySchema = z.object({
  dataset: uuidSchema.optional(),
  id: z.array(uuidSchema).optional(),
  as_of: asOfSchema.optional(),
  splits: z.array(z.string()).optional(),
  metadata: jsonObjectSchema.optional(),
  filter: z
    .string()
    .max(LIMITS.filterLength)
    .transform((text): unknown =>
      text.replace(EXISTS, (found) => (found[0] === "e" ? "eq(metadata_key," : found)),
    )
    .pipe(filterSchema)
    .optional(),
  full_text_contains: z.array(z.string()).optional(),
  offset: offsetPageSchema.shape.offset,
  // The JavaScript SDK sends its caller's limit, and takes a shorter page for the last.
  limit: z.coerce.number().int().min(1).default(100),
});

export const EXAMPLE_LISTS = ["id", "splits", "full_text_contains"];

export async function queryExamples(query: z.output<typeof exampleQuerySchema>) {
  const { dataset, id: ids, as_of, splits, metadata, filter, full_text_contains: search } = query;
  if (!dataset && !ids) throw invalid("dataset", "Name a dataset, or some examples by id.");
  const datasetId = dataset
    ? (await getDataset(dataset)).id
    : as_of && (await datasetOfExample(ids?.[0] ?? ""));
  const version = datasetId ? await versionNumber(datasetId, as_of) : undefined;
  const found = await listExamples(
    { datasetId, version, ids, splits, metadata, filter, search },
    {
      offset: Math.min(query.offset, LIMITS.examplesPerDataset),
      limit: Math.min(query.limit, LIMITS.examplesPerDataset),
    },
  );
  return found.map(toWireExample);
}

export const exampleRefSchema = z.object({ id: uuidSchema, as_of: asOfSchema.optional() });

export async function readOneExample({ id, as_of }: z.output<typeof exampleRefSchema>) {
  const datasetId = await datasetOfExample(id);
  return toWireExample(
    await getExample(id, { datasetId, version: await versionNumber(datasetId, as_of) }),
  );
}

export const resultsQuerySchema = withoutNulls(
  offsetPageSchema.extend({
    session_ids: z.tuple([uuidSchema], "Name one experiment."),
    comparative_experiment_id: unsupported,
    filters: unsupported,
  }),
);

/** The examples that an experiment ran on, as they were then, each with its runs. */
export async function queryResults(
  datasetId: string,
  query: z.output<typeof resultsQuerySchema>,
  origin: string,
) {
  const experiment = await getExperiment(query.session_ids[0]);
  if (experiment.datasetId !== (await getDataset(datasetId)).id)
    throw notFound(`Experiment ${experiment.id}`);
  await catchUp();
  const inExperiment = sql`FROM heads WHERE project_id = ${experiment.id}::uuid AND example_id IS NOT NULL`;
  const page = await copyRows<{ id: string }>(
    sql`SELECT example_id AS id ${inExperiment} GROUP BY example_id ORDER BY min(start_time), example_id
        LIMIT ${query.limit}::int OFFSET ${query.offset}::bigint`,
  );
  const ids = page.map(({ id }) => id);
  const heads = await copyRows<{ id: string }>(
    sql`SELECT id ${inExperiment} AND ${oneOf(sql`example_id`, ids)} ORDER BY start_time, id`,
  );
  const runs = await toWireRuns(await findRunRecords(heads.map(({ id }) => id)), origin);
  const runsOf = groupBy(runs, (run) => run.reference_example_id);
  const examples = await examplesOf(experiment, ids);
  // An erased example keeps its place, since the SDK takes a shorter page for the last.
  return ids.map((id) => {
    const example = examples.get(id);
    return {
      id,
      dataset_id: experiment.datasetId,
      ...(example && toWireExample(example)),
      runs: runsOf.get(id) ?? [],
    };
  });
}
