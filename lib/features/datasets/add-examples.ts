import { isDeepStrictEqual } from "node:util";
import { v7 as uuid } from "uuid";
import { conflict, tooLarge } from "@/lib/base/errors";
import { LIMITS } from "@/lib/base/limits";
import { type Db, transaction } from "@/lib/platform/db/client";
import { listExamples } from "@/lib/query/datasets/examples";
import { lockDataset } from "@/lib/query/datasets/read";
import type { Example } from "@/lib/query/datasets/schema";
import { type Content, checked, contentOf, revise } from "./revise";

export type NewExample = Pick<Content, "inputs"> &
  Partial<Content & Pick<Example, "id" | "source" | "createdAt">>;

/** What becomes of an example whose id the dataset has with other content. */
export type IfPresent = "refuse" | "skip" | "replace";

/** All of them or none, as one version. An example that is sent again as it stands adds nothing. */
export async function insertExamples(
  tx: Db,
  datasetId: string,
  examples: NewExample[],
  ifPresent: IfPresent = "refuse",
) {
  const dataset = await lockDataset(tx, datasetId);
  const sent = examples.map((example) => ({
    ...example,
    ...checked(example),
    id: example.id ?? uuid(),
  }));
  const stored = await listExamples({ ids: examples.flatMap(({ id }) => id ?? []) }, {}, tx);
  const foreign = stored.find((example) => example.datasetId !== dataset.id);
  if (foreign) throw conflict(`Example ${foreign.id} belongs to another dataset.`);

  const known = new Map<string, (typeof sent)[number]>(stored.map((it) => [it.id, it]));
  const written: typeof known = new Map();
  for (const example of sent) {
    const former = known.get(example.id);
    if (
      former &&
      (ifPresent === "skip" || isDeepStrictEqual(contentOf(former), contentOf(example)))
    )
      continue;
    if (former && ifPresent === "refuse") throw conflict(`Example ${example.id} already exists.`);
    const next = {
      ...example,
      createdAt: former?.createdAt ?? example.createdAt,
      source: example.source ?? former?.source,
    };
    known.set(example.id, next);
    written.set(example.id, next);
  }
  const added = known.size - stored.length;
  if (dataset.exampleCount + added > LIMITS.examplesPerDataset) {
    const most = LIMITS.examplesPerDataset.toLocaleString("en-US");
    throw tooLarge(`A dataset may hold at most ${most} examples.`);
  }
  const version = await revise(tx, dataset, [...written.values()]);
  return { ...version, ids: sent.map(({ id }) => id), added };
}

export const addExamples = (datasetId: string, examples: NewExample[], ifPresent?: IfPresent) =>
  transaction((tx) => insertExamples(tx, datasetId, examples, ifPresent));
