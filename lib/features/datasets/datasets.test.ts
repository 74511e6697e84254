import { expect, test } from "vitest";
import { countExamples, listExamples, listSplits } from "@/lib/query/datasets/examples";
import { examplesOf, listExperiments } from "@/lib/query/datasets/experiments";
import { getDataset } from "@/lib/query/datasets/read";
import { findVersion } from "@/lib/query/datasets/versions";
import { findProject, listTracingProjects } from "@/lib/query/projects/read";
import { createProject } from "@/lib/query/projects/save";
import { useDatabase } from "@/lib/testing/database";
import { addExamples } from "./add-examples";
import { deleteDataset } from "./delete";
import { deleteExamples, editExamples, setSplit } from "./edit-examples";
import { eraseExamples } from "./erase-examples";
import { createDataset } from "./save";
import { startExperiment } from "./start-experiment";
import { tagVersion } from "./tag-version";

useDatabase();

async function seeded(name) {
  const { id } = await createDataset({ name });
  const { ids } = await addExamples(id, [
    { inputs: '{"q": 12345678901234567890}', outputs: '{"a": "one"}', metadata: '{"n": 1}' },
    { inputs: '{"q": "50% \\u0000"}', metadata: '{"n": "1", "z": "\\u0000"}', splits: ["hard"] },
  ]);
  return { id, ids };
}

test("an experiment keeps the examples that it ran on, as the text that arrived", async () => {
  const { id, ids } = await seeded("kept");
  const experiment = await startExperiment(id, { name: "first" });
  await editExamples(id, [{ id: ids[0], outputs: '{"a": "two"}' }]);
  await deleteExamples(id, [ids[1]]);
  const late = (await addExamples(id, [{ inputs: '{"q": "late"}' }])).ids;

  const ranOn = await examplesOf(experiment, [...ids, ...late]);
  expect(ranOn.get(ids[0])).toMatchObject({
    inputs: '{"q": 12345678901234567890}',
    outputs: '{"a": "one"}',
  });
  expect(ranOn.size).toBe(3);
  const now = await listExamples({ datasetId: id });
  expect(now.map((example) => example.outputs)).toEqual(['{"a": "two"}', null]);
  expect(await getDataset(id)).toMatchObject({ version: 4, exampleCount: 2, experimentCount: 1 });
  expect(await countExamples({ datasetId: id, version: 3 })).toBe(1);
});

test("a write that changes nothing makes no version, and a bad one changes nothing", async () => {
  const { id, ids } = await seeded("same");
  const [first] = await listExamples({ datasetId: id });
  await addExamples(id, [first]);
  await editExamples(id, [{ id: ids[0], outputs: first.outputs }]);
  const other = { ...first, inputs: "{}" };
  await addExamples(id, [other], "skip");
  await expect(addExamples(id, [{ inputs: "{}" }, other])).rejects.toThrow("already exists");
  await expect(addExamples(id, [{ inputs: "{}" }, { inputs: "[]" }])).rejects.toThrow("object");
  const elsewhere = await createDataset({ name: "elsewhere" });
  await expect(addExamples(elsewhere.id, [first], "replace")).rejects.toThrow("another dataset");
  expect(await getDataset(id)).toMatchObject({ version: 1, exampleCount: 2 });
});

test("examples are found by split, metadata, text and tagged version", async () => {
  const { id, ids } = await seeded("found");
  const find = async (query) =>
    (await listExamples({ datasetId: id, ...query })).map((it) => it.id);
  expect(await find({ metadata: { n: 1 } })).toEqual([ids[0]]);
  expect(await find({ metadata: { n: "1", z: "\0" } })).toEqual([ids[1]]);
  expect(await find({ search: ["%"] })).toEqual([ids[1]]);
  expect(await find({ search: ["ONE"] })).toEqual([ids[0]]);
  await setSplit(id, ids, "hard");
  expect(await find({ splits: ["hard"] })).toEqual(ids);
  expect(await listSplits(id, 1)).toEqual([
    { name: "base", count: 1 },
    { name: "hard", count: 1 },
  ]);
  await tagVersion(id, 2, "prod");
  await tagVersion(id, 1, "prod");
  expect(await findVersion(id, "prod")).toMatchObject({ version: 1, tags: ["prod"] });
  expect(await findVersion(id, "latest")).toMatchObject({ version: 2, tags: [] });
});

test("one write may name more examples than a statement has parameters", async () => {
  const { id, ids } = await seeded("many");
  const strangers = Array.from({ length: 70_000 }, () => crypto.randomUUID());
  const named = [ids[1], ...strangers, ids[0]];
  expect((await listExamples({ ids: named })).map((example) => example.id)).toEqual(ids);
  await expect(eraseExamples(id, named)).rejects.toThrow(`Example ${strangers[0]} was not found.`);
  expect(await countExamples({ datasetId: id })).toBe(2);
});

test("experiments are listed under their dataset alone, and go with it", async () => {
  const { id } = await seeded("shared name");
  const project = await createProject({ name: "shared name" });
  await expect(createDataset({ name: "shared name" })).rejects.toThrow("already exists");
  const experiment = await startExperiment(id, { name: "trial" });
  expect(await listTracingProjects()).toEqual([project]);
  expect(await listExperiments(id)).toEqual([experiment]);
  await deleteDataset(id);
  expect(await findProject(experiment.id)).toBeNull();
  expect(await countExamples({ datasetId: id, version: 1 })).toBe(0);
  expect((await createDataset({ name: "shared name" })).exampleCount).toBe(0);
});
