import { distinct } from "@/lib/base/collections";
import { invalid, parse, tooLarge } from "@/lib/base/errors";
import { isRecord } from "@/lib/base/json/json-text";
import { readJson } from "@/lib/base/json/read";
import { LIMITS } from "@/lib/base/limits";
import type { Db } from "@/lib/platform/db/client";
import { given } from "@/lib/platform/db/given";
import { sql, uuids } from "@/lib/platform/db/sql";
import { metadataEntries } from "@/lib/query/datasets/metadata-filter";
import { BASE_SPLIT, type Dataset, type Example, splitsSchema } from "@/lib/query/datasets/schema";

export type Content = Pick<Example, "inputs" | "outputs" | "metadata" | "splits">;

function checkedObject(field: string, text: string): string {
  if (Buffer.byteLength(text) > LIMITS.fieldBytes) {
    throw tooLarge(`An example's ${field} may take at most ${LIMITS.fieldBytes / 2 ** 20} MB.`);
  }
  const read = readJson(text);
  if (!isRecord(read.value)) throw invalid(field, "Expected a JSON object.");
  return read.text;
}

/** The content as it is stored. */
export const checked = (content: Partial<Content> & Pick<Content, "inputs">): Content => ({
  inputs: checkedObject("inputs", content.inputs),
  outputs: content.outputs == null ? null : checkedObject("outputs", content.outputs),
  metadata: content.metadata == null ? null : checkedObject("metadata", content.metadata),
  splits: content.splits?.length ? distinct(parse(splitsSchema, content.splits)) : [BASE_SPLIT],
});

export const contentOf = ({ inputs, outputs, metadata, splits }: Content): Content => ({
  inputs,
  outputs,
  metadata,
  splits,
});

const COLUMNS = {
  id: "uuid",
  at: "integer",
  run: "uuid",
  trace: "uuid",
  project: "uuid",
  created: "timestamptz",
  splits: "text[]",
  metadata_entries: "text[]",
  metadata: "text",
  inputs: "text",
  outputs: "text",
};

type Written = Content & Pick<Example, "id"> & Partial<Pick<Example, "source" | "createdAt">>;

/**
 * The one way that examples change: under the dataset's lock, a new version in which the `written`
 * ones are as given and the `deleted` ones are gone. No stored content is ever overwritten.
 */
export async function revise(tx: Db, dataset: Dataset, written: Written[], deleted: string[] = []) {
  if (written.length + deleted.length === 0)
    return { version: dataset.version, asOf: dataset.modifiedAt };
  const [datasetId, version] = [dataset.id, dataset.version + 1];
  const asOf = new Date(Math.max(Date.now(), Date.parse(dataset.modifiedAt) + 1));
  await tx.dataset.update({ where: { id: datasetId }, data: { version, modifiedAt: asOf } });
  await tx.datasetVersion.create({ data: { datasetId, version, asOf } });
  const inDataset = sql`dataset_id = ${datasetId}::uuid`;
  await tx.$executeRaw`
    UPDATE examples SET until_version = ${version} WHERE until_version IS NULL AND (${inDataset}) IS TRUE
      AND id = ANY(${uuids([...deleted, ...written.map(({ id }) => id)])})`;
  const records = written.map(({ source, createdAt, ...example }, at) => ({
    ...example,
    at,
    run: source?.runId,
    trace: source?.traceId,
    project: source?.projectId,
    created: createdAt ?? asOf.toISOString(),
    metadata_entries: metadataEntries(JSON.parse(example.metadata ?? "{}")),
  }));
  await tx.$executeRaw`
    INSERT INTO examples (dataset_id, id, from_version, place, created_at, modified_at, source_run_id,
      source_trace_id, source_project_id, splits, metadata_entries, metadata, inputs, outputs)
    SELECT ${datasetId}::uuid, id, ${version}::int,
      coalesce((SELECT place FROM examples e WHERE e.id = given.id AND (${inDataset}) IS TRUE LIMIT 1),
        (SELECT max(place) + 1 FROM examples WHERE ${inDataset}) + at, at),
      created, ${asOf.toISOString()}::timestamptz, run, trace, project, splits, metadata_entries, metadata, inputs, outputs
    FROM ${given(COLUMNS, records)}`;
  return { version, asOf: asOf.toISOString() };
}
