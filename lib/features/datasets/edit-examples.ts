import { isDeepStrictEqual } from "node:util";
import { distinct } from "@/lib/base/collections";
import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { notFound } from "@/lib/base/errors";
import { type Db, transaction } from "@/lib/platform/db/client";
import { listExamples } from "@/lib/query/datasets/examples";
import { lockDataset } from "@/lib/query/datasets/read";
import { BASE_SPLIT, type Example } from "@/lib/query/datasets/schema";
import { type Content, checked, contentOf, revise } from "./revise";

/** A field that is left out stays as it is. `base` is the `contentOf` what a form was opened on. */
export type ExampleEdit = Partial<Content> & { id: string; base?: Base };

async function lockExamples(tx: Db, datasetId: string, ids: string[]) {
  const dataset = await lockDataset(tx, datasetId);
  const examples = await listExamples({ datasetId: dataset.id, ids: distinct(ids) }, {}, tx);
  const found = new Set(examples.map(({ id }) => id));
  const missing = ids.find((id) => !found.has(id));
  if (missing) throw notFound(`Example ${missing}`);
  return { dataset, examples };
}

const change = (datasetId: string, ids: string[], edit: (example: Example) => Content) =>
  transaction(async (tx) => {
    const { dataset, examples } = await lockExamples(tx, datasetId, ids);
    const changed = examples.flatMap((example) => {
      const content = checked(edit(example));
      return isDeepStrictEqual(content, contentOf(example)) ? [] : { ...example, ...content };
    });
    return revise(tx, dataset, changed);
  });

/** All of them or none, as one version. */
export function editExamples(datasetId: string, edits: ExampleEdit[]) {
  const byId = new Map(edits.map((edit) => [edit.id, edit]));
  return change(datasetId, [...byId.keys()], (example) => {
    const edit: Partial<ExampleEdit> = byId.get(example.id) ?? {};
    refuseIfChanged(edit.base, contentOf(example));
    const { inputs = example.inputs, outputs = example.outputs } = edit;
    const { metadata = example.metadata, splits = example.splits } = edit;
    return { inputs, outputs, metadata, splits };
  });
}

/** Puts the examples in a split, which takes them out of the base split, or takes them out of it. */
export const setSplit = (datasetId: string, ids: string[], split: string, isIn = true) =>
  change(datasetId, ids, ({ splits, ...example }) => ({
    ...example,
    splits: isIn
      ? [...splits.filter((name) => name !== BASE_SPLIT), split]
      : splits.filter((name) => name !== split),
  }));

/** Earlier versions keep them, and so do the experiments that ran on those. */
export const deleteExamples = (datasetId: string, ids: string[]) =>
  transaction(async (tx) => revise(tx, (await lockExamples(tx, datasetId, ids)).dataset, [], ids));
