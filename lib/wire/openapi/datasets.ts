import { z } from "zod";
import { uploadSchema } from "@/lib/wire/import/upload-dataset";
import * as datasets from "@/lib/wire/langsmith/datasets/datasets";
import * as lists from "@/lib/wire/langsmith/datasets/list-examples";
import { exampleSchema } from "@/lib/wire/langsmith/datasets/read-example";
import { resultsQuerySchema, resultsV2Schema } from "@/lib/wire/langsmith/datasets/results";
import * as versions from "@/lib/wire/langsmith/datasets/versions";
import { erasureSchema, removalSchema } from "@/lib/wire/langsmith/datasets/write-examples";
import { objectSchema as object } from "@/lib/wire/langsmith/query-params";
import type { Operations } from "./operation";
import * as replies from "./replies";

const { id, created_at: time } = replies.stored;
const ids = z.array(id);

const dataset = z.object({
  ...replies.stored,
  tenant_id: id,
  name: z.string(),
  description: z.string().nullable(),
  data_type: datasets.dataTypeSchema,
  metadata: object.nullable(),
  borrows_from: id.nullable(),
  example_count: z.int(),
  session_count: z.int(),
  last_session_start_time: time.nullable(),
});

const example = z.object({
  ...replies.stored,
  dataset_id: id,
  inputs: object,
  outputs: object.nullable(),
  metadata: object.describe("Its `dataset_split` lists the example's splits."),
  source_run_id: id.nullable(),
});

const version = z.object({ as_of: time, tags: z.array(z.string()) });
const counted = z.object({ count: z.int() });
const receipt = counted.extend({ example_ids: ids, as_of: time });
const parts = {
  "multipart/form-data": z
    .looseObject({})
    .describe("For each example, the parts ID, ID.inputs and ID.outputs."),
};

const DATASET = "/api/v1/datasets/{id}";
const PARTS = "/api/v1/platform/datasets/{id}/examples";

export const DATASETS: Operations = {
  "GET /api/v1/datasets": {
    summary: "List datasets",
    params: datasets.datasetQuerySchema,
    reply: z.array(dataset),
  },
  "POST /api/v1/datasets": {
    summary: "Create a dataset",
    body: datasets.newDatasetSchema,
    reply: dataset,
  },
  "POST /api/v1/datasets/upload": {
    summary: "Create a dataset from a CSV file",
    body: { "multipart/form-data": uploadSchema },
    reply: dataset,
  },
  [`GET ${DATASET}`]: { summary: "Read a dataset", reply: dataset },
  [`PATCH ${DATASET}`]: {
    summary: "Update a dataset",
    body: datasets.datasetChangesSchema,
    reply: dataset,
  },
  [`DELETE ${DATASET}`]: { summary: "Delete a dataset and its experiments", reply: replies.withId },
  [`GET ${DATASET}/versions`]: {
    summary: "List versions",
    params: versions.versionsQuerySchema,
    reply: z.array(version),
  },
  [`GET ${DATASET}/version`]: {
    summary: "Find a version by time or tag",
    params: versions.versionQuerySchema,
    reply: version,
  },
  [`GET ${DATASET}/versions/diff`]: {
    summary: "Compare two versions",
    params: versions.diffQuerySchema,
    reply: z.object({ examples_added: ids, examples_modified: ids, examples_removed: ids }),
  },
  [`PUT ${DATASET}/tags`]: { summary: "Tag a version", body: versions.tagSchema, reply: version },
  [`GET ${DATASET}/splits`]: {
    summary: "List splits",
    params: versions.splitsQuerySchema,
    reply: z.array(z.string()),
  },
  [`PUT ${DATASET}/splits`]: {
    summary: "Move examples into or out of a split",
    body: versions.splitChangeSchema,
    reply: ids,
  },
  [`POST ${DATASET}/runs`]: {
    summary: "List an experiment's examples with their runs",
    body: resultsQuerySchema,
    reply: z.array(example.partial().extend({ runs: z.array(replies.run) })),
  },
  "POST /api/v2/datasets/{id}/experiment-runs": {
    summary: "The same, with version 2's runs",
    body: resultsV2Schema,
    reply: replies.pageOf(example.partial().extend({ runs: z.array(replies.runV2) })),
  },
  "GET /api/v1/examples": {
    summary: "List examples",
    params: lists.exampleQuerySchema,
    reply: z.array(example),
  },
  "POST /api/v1/examples": { summary: "Add an example", body: exampleSchema, reply: example },
  "DELETE /api/v1/examples": { summary: "Delete examples", params: removalSchema, reply: counted },
  "POST /api/v1/examples/bulk": {
    summary: "Add examples",
    body: z.array(exampleSchema),
    reply: z.array(example),
  },
  "PATCH /api/v1/examples/bulk": {
    summary: "Update examples",
    body: z.array(exampleSchema),
    reply: receipt,
  },
  "GET /api/v1/examples/{id}": {
    summary: "Read an example",
    params: lists.exampleRefSchema,
    reply: example,
  },
  "PATCH /api/v1/examples/{id}": {
    summary: "Update an example",
    body: exampleSchema,
    reply: receipt,
  },
  "DELETE /api/v1/examples/{id}": { summary: "Delete an example", reply: counted },
  [`POST ${PARTS}`]: { summary: "Add examples, as the SDKs do", body: parts, reply: receipt },
  [`PATCH ${PARTS}`]: { summary: "Update examples, as the SDKs do", body: parts, reply: receipt },
  "POST /api/v1/platform/datasets/examples/delete": {
    summary: "Delete examples, or erase them from every version",
    body: erasureSchema,
    reply: counted,
  },
};
