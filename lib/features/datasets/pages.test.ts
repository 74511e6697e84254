import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { parse } from "@/lib/base/errors";
import { JsonText } from "@/lib/base/json/json-text";
import { deleteProject } from "@/lib/features/projects/delete";
import { listExamples } from "@/lib/query/datasets/examples";
import { findDatasetByName } from "@/lib/query/datasets/read";
import { addComposite, addRuns, feedbackOn, newProject, write } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { addExamples } from "./add-examples";
import { addRunsSchema, addRunsToDataset, readDraft } from "./add-runs";
import { examplePageSchema, readExamplePage } from "./example-page";
import { readExperimentTable, readScoring } from "./experiment-table";
import { createDataset } from "./save";
import { startExperiment } from "./start-experiment";

useDatabase();

const add = (dataset, runs, trustsOutputs = true) =>
  addRunsToDataset(parse(addRunsSchema, { dataset, runs, trustsOutputs }));
const pageOf = (id, more = {}) => readExamplePage(parse(examplePageSchema, { id, ...more }));
const turn = (n, more = {}) => ({ inputs: { q: `Q${n}` }, outputs: { reply: `A${n}` }, ...more });

test("runs become examples once, with a correction in place of their answer", async () => {
  const project = await newProject();
  const head = randomUUID();
  const [plain, corrected, bare] = await addRuns(project, [
    turn(0, { scores: { k: 0 } }),
    turn(1, { scores: { k: 0 } }),
    {},
    { id: head },
    { parentId: head, traceId: head, inputs: "Q2", outputs: "A2" },
  ]);
  await write({
    feedback: [
      feedbackOn(corrected, "c", 0, { correction: JsonText.of("Better") }),
      feedbackOn(plain, "c", 0, { correction: JsonText.of({ score: 1 }) }),
      feedbackOn(plain, "n", 0, { source: "app", comment: JsonText.of("Too curt") }),
    ],
  });
  expect(await readDraft(plain)).toMatchObject({ correction: null, note: "Too curt" });

  const picked = { kind: "picked", runIds: [plain, corrected, bare, head, plain] };
  const { datasetId, ...first } = await add({ name: "set" }, picked);
  expect(first).toMatchObject({ added: 3, present: 0, empty: 1 });
  expect(await listExamples({ datasetId })).toMatchObject([
    {
      inputs: '{"q":"Q0"}',
      outputs: '{"reply":"A0"}',
      source: { runId: plain, projectId: project.id },
    },
    { outputs: '{"reply":"Better"}' },
    { inputs: '{"input":"Q2"}', outputs: '{"output":"A2"}', source: { runId: head } },
  ]);
  const selection = { filter: 'eq(feedback_key, "k")' };
  const matching = { kind: "newest", projectId: project.id, selection, size: 10 };
  expect(await add({ id: datasetId }, matching)).toMatchObject({ added: 0, present: 2 });

  const other = await add({ name: "untrusting" }, matching, false);
  expect(await listExamples(other)).toMatchObject([
    { outputs: '{"reply":"Better"}' },
    { outputs: null },
  ]);

  const broken = { kind: "edited", runId: plain, outputs: "[1]" };
  await expect(add({ name: "never" }, broken)).rejects.toThrow("Expected a JSON object");
  expect(await findDatasetByName("never")).toBeNull();

  expect((await pageOf(datasetId)).examples[0].link.path).toContain(plain);
  await deleteProject(project.id);
  expect((await pageOf(datasetId)).examples[0]).toMatchObject({
    reference: "A0",
    link: { path: null },
  });
});

test("examples are paged, searched and split", async () => {
  const { id } = await createDataset({ name: "many" });
  const examples = Array.from({ length: 60 }, (_, n) => ({
    inputs: JSON.stringify({ question: `Order ${n} is late` }),
    splits: n % 2 ? ["test"] : [],
  }));
  await addExamples(id, examples);
  expect(await pageOf(id, { page: 9 })).toMatchObject({
    total: 60,
    page: 2,
    pages: 2,
    examples: { length: 10 },
  });
  const found = await pageOf(id, { search: "LATE 57", split: "test" });
  expect(found.examples).toMatchObject([{ input: "Order 57 is late", link: null }]);
});

test("each experiment's figures are read by its own keys", async () => {
  const lender = await newProject();
  await addComposite(lender, "quality", { a: 1, b: 3 });
  const { id } = await createDataset({ name: "scored", borrowsFrom: lender.id });
  const first = await startExperiment(id, { name: "first" });
  await addExamples(id, [{ inputs: "{}" }]);
  const second = await startExperiment(id, { name: "second" });
  await startExperiment(id, { name: "empty" });
  await addRuns(first, [{ scores: { a: 1, b: 0 } }, { scores: { a: 0, b: 0 } }, { error: "No" }]);
  await addRuns(second, [{ scores: { b: 1 } }]);
  await addRuns(second, [{ scores: { a: 0, b: 1 } }]);
  await write({ feedback: [feedbackOn(second.id, "f1", 0.4)] });

  const { columns, experiments } = await readExperimentTable(id, 10);
  expect(columns.map(({ key }) => key)).toEqual(["quality", "a", "b", "f1"]);
  expect(experiments.map(({ scores }) => scores.map((one) => one?.value ?? null))).toEqual([
    [0.125, 0.5, 0, null],
    [0.75, 0, 1, 0.4],
    [null, null, null, null],
  ]);
  expect(experiments).toMatchObject([
    { traces: 3, errors: 1, latency: 1, cost: null, datasetVersion: 0 },
    { traces: 2, errors: 0, datasetVersion: 1 },
    { traces: 0, latency: null },
  ]);
  expect(await readExperimentTable(id, 1)).toMatchObject({
    total: 3,
    experiments: [{ name: "empty" }],
  });
  expect(await readScoring(id)).toMatchObject({
    lenderName: lender.name,
    composites: [{ name: "quality" }],
  });

  const bare = await createDataset({ name: "bare" });
  await startExperiment(bare.id, { name: "unscored" });
  expect(await readExperimentTable(bare.id, 1)).toMatchObject({
    columns: [],
    experiments: [{ scores: [] }],
  });
});
