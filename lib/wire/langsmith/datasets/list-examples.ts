import { z } from "zod";
import { invalid } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { toWireExample } from "@/lib/features/run-json/example";
import { datasetOfExample, getExample, listExamples } from "@/lib/query/datasets/examples";
import { getDataset } from "@/lib/query/datasets/read";
import { filterSchema } from "@/lib/query/filters/parse";
import { jsonObjectSchema, offsetPageSchema } from "../query-params";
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
