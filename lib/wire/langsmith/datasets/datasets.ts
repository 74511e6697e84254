import { z } from "zod";
import { parse } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { JsonText } from "@/lib/base/json/json-text";
import { parseJson } from "@/lib/base/json/parse-json";
import { membersOf, readJson, readMember } from "@/lib/base/json/read";
import { freeText } from "@/lib/base/text";
import { createDataset, updateDataset } from "@/lib/features/datasets/save";
import { findDatasetByName, listDatasets } from "@/lib/query/datasets/read";
import { type Dataset, datasetNameSchema } from "@/lib/query/datasets/schema";
import { TENANT_ID } from "../projects";
import {
  holdsAll,
  jsonObjectSchema,
  objectSchema,
  offsetPageSchema,
  pageOf,
  unsupported,
  withoutNulls,
} from "../query-params";
import { inWireNames } from "../wire-error";

export const dataTypeSchema = z.enum(["kv", "llm", "chat"]);

const NO_SCHEMAS = z
  .never({ error: "Steelyard does not check examples against a schema." })
  .optional();

const fieldsSchema = z.object({
  name: datasetNameSchema,
  description: freeText(10_000).optional(),
  metadata: objectSchema.optional(),
  extra: withoutNulls(z.object({ metadata: objectSchema.optional() })).optional(),
  inputs_schema_definition: NO_SCHEMAS,
  outputs_schema_definition: NO_SCHEMAS,
  transformations: unsupported,
  tag_value_ids: unsupported,
});

const borrowing = z.object({
  borrows_from: uuidSchema
    .nullish()
    .describe("A project whose evaluators and composites score the experiments, or null."),
});

export const newDatasetSchema = withoutNulls(
  fieldsSchema.extend({ id: uuidSchema.optional(), data_type: dataTypeSchema.optional() }),
).and(borrowing);
export const datasetChangesSchema = withoutNulls(fieldsSchema.partial()).and(borrowing);

export const toWireDataset = (dataset: Dataset) => ({
  id: dataset.id,
  tenant_id: TENANT_ID,
  name: dataset.name,
  description: dataset.description,
  data_type: dataset.dataType,
  metadata: JsonText.stored(dataset.metadata) ?? null,
  borrows_from: dataset.borrowsFrom,
  example_count: dataset.exampleCount,
  session_count: dataset.experimentCount,
  last_session_start_time: dataset.lastExperimentAt,
  created_at: dataset.createdAt,
  modified_at: dataset.modifiedAt,
});

/** The SDKs put it in `extra` when they create a dataset, and beside the name when they update one. */
function metadataIn(text: string): string | undefined {
  const members = membersOf(text);
  const extra = membersOf(readMember(members, "extra")?.text ?? "{}");
  return (readMember(members, "metadata") ?? readMember(extra, "metadata"))?.text;
}

const answer = (saving: Promise<Dataset>) =>
  saving.then(toWireDataset, (error) => {
    throw inWireNames(error, (name) => name.replace("borrowsFrom", "borrows_from"));
  });

export function postDataset(text: string) {
  const {
    data_type: dataType,
    borrows_from: borrowsFrom,
    ...fields
  } = parse(newDatasetSchema, readJson(text).value);
  return answer(createDataset({ ...fields, dataType, borrowsFrom, metadata: metadataIn(text) }));
}

export function patchDataset(id: string, text: string) {
  const { borrows_from: borrowsFrom, ...fields } = parse(
    datasetChangesSchema,
    readJson(text).value,
  );
  return answer(updateDataset(id, { ...fields, borrowsFrom, metadata: metadataIn(text) }));
}

export const datasetQuerySchema = offsetPageSchema.extend({
  id: z.array(uuidSchema).optional(),
  name: z.string().optional(),
  name_contains: z.string().optional(),
  data_type: dataTypeSchema.optional(),
  metadata: jsonObjectSchema.optional(),
});

export async function queryDatasets(query: z.output<typeof datasetQuerySchema>) {
  const { id, name, name_contains: part = "", data_type: type, metadata } = query;
  const candidates =
    name === undefined ? await listDatasets() : [(await findDatasetByName(name)) ?? []].flat();
  const found = candidates.filter(
    (dataset) =>
      (id?.includes(dataset.id) ?? true) &&
      dataset.name.toLowerCase().includes(part.toLowerCase()) &&
      (type ?? dataset.dataType) === dataset.dataType &&
      holdsAll(parseJson(dataset.metadata ?? "{}"), metadata),
  );
  return pageOf(found, query).map(toWireDataset);
}
