import { expect, test } from "vitest";
import { JsonText } from "@/lib/base/json/json-text";
import { listComposites } from "@/lib/features/composites/read";
import { createComposite, updateComposite } from "@/lib/features/composites/save";
import { PYTHON_TEMPLATES } from "@/lib/features/evaluators/code/python-templates";
import { CODE_TEMPLATES } from "@/lib/features/evaluators/code/templates";
import { JUDGE_TEMPLATES } from "@/lib/features/evaluators/judge/templates";
import { countBackfill, startBackfill } from "@/lib/features/evaluators/queue/backfill";
import { readLog, retryEvaluations } from "@/lib/features/evaluators/queue/log";
import { listFeedback } from "@/lib/features/feedback/list";
import { deleteProject } from "@/lib/features/projects/delete";
import { asKeyOf } from "@/lib/platform/access/scope";
import { listExamples } from "@/lib/query/datasets/examples";
import { getExperiment } from "@/lib/query/datasets/experiments";
import { getDataset } from "@/lib/query/datasets/read";
import { getRunDetail } from "@/lib/query/runs/detail";
import { newProject, scoresOf } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import {
  addCode,
  addJudge,
  addLiveRuns,
  logOf,
  settled,
  startRunner,
  summaryOf,
} from "@/lib/testing/evaluators";
import { verdict } from "@/lib/testing/model-server";
import { addExamples } from "./add-examples";
import { deleteExamples, editExamples, setSplit } from "./edit-examples";
import { eraseExamples } from "./erase-examples";
import { followTests } from "./follow-tests";
import { createDataset, updateDataset } from "./save";
import { scoreExperiment } from "./score-experiment";
import { startExperiment } from "./start-experiment";
import { versionRead } from "./version-read";

useDatabase();

const CITIES = ["Oslo", "Lima"];
const EXACT = CODE_TEMPLATES.find(({ key }) => key === "exact_match").code;

async function newDataset(more = {}, source = undefined) {
  const dataset = await createDataset({ name: crypto.randomUUID(), ...more });
  const examples = CITIES.map((answer) => ({
    inputs: "{}",
    outputs: JSON.stringify({ answer }),
    source,
  }));
  return { ...dataset, ids: (await addExamples(dataset.id, examples)).ids };
}

async function run(dataset, answers, more = {}) {
  const experiment = await startExperiment(dataset.id, { name: crypto.randomUUID() });
  const runs = answers.map((answer, at) => ({
    inputs: { question: "Capital?" },
    outputs: { answer },
    referenceExampleId: dataset.ids[at],
    ...more,
  }));
  return { ...experiment, runIds: await addLiveRuns(experiment, runs) };
}

const sumOf = (weights) => ({
  name: "quality",
  aggregation: "sum",
  parts: Object.entries(weights).map(([key, weight]) => ({ key, weight })),
});

test("a dataset's definitions score every experiment, and an edit of weights changes them all", async () => {
  const dataset = await newDataset();
  const first = await run(dataset, CITIES, { scores: { tone: 0.5 } });
  // Made on an experiment's page, it is the dataset's.
  const exact = await addCode(first, "", { code: EXACT, samplingRate: 0.001 });
  expect(exact).toMatchObject({ projectId: dataset.id, keys: ["exact_match"] });
  const second = await run(dataset, ["Oslo", "Rome"]);
  expect(await countBackfill(exact.id, { rescore: false })).toBe(2);
  await startBackfill(exact.id, { rescore: false });
  startRunner();
  await settled(exact);

  const { id } = await createComposite(second.id, sumOf({ exact_match: 2 }));
  expect(await scoresOf(second, "quality")).toEqual([2, 0]);
  await updateComposite(id, sumOf({ exact_match: 3 }));
  expect(await scoresOf(first, "quality")).toEqual([3, 3]);
  expect(await scoresOf(second, "quality")).toEqual([3, 0]);
  const query = { runIds: first.runIds, keys: ["quality"], offset: 0, limit: 10 };
  expect(await listFeedback(query)).toMatchObject([{ score: 3 }, { score: 3 }]);
  expect((await listComposites()).filter((it) => it.id === id)).toHaveLength(1);
  await expect(createComposite(dataset.id, { ...sumOf({ a: 1 }), name: "tone" })).rejects.toThrow(
    /feedback/,
  );
});

test("a dataset borrows a project's definitions, until that project is deleted", async () => {
  const project = await newProject();
  const dataset = await newDataset();
  await createComposite(dataset.id, sumOf({ tone: 10 }));
  const early = await run(dataset, CITIES, { scores: { other: 9, tone: 0.5 } });
  await addLiveRuns(project, [{ scores: { tone: 0.5 } }]);
  const filter = 'and(eq(feedback_key, "tone"), gte(feedback_score, 0.5))';
  const long = await addCode(project, "{ long: run.answer.length }", {
    samplingRate: 0.001,
    filter,
  });
  await createComposite(project.id, sumOf({ tone: 2, long: 1 }));

  await updateDataset(dataset.id, { borrowsFrom: project.id });
  const late = await run(dataset, ["a", "abc"], { scores: { tone: 1 } });
  await scoreExperiment(early.id);
  startRunner();
  await settled(long);
  expect(await scoresOf(early, "quality")).toEqual([5, 5]);
  expect(await scoresOf(late, "quality")).toEqual([3, 5]);
  await expect(createComposite(late.id, sumOf({ a: 1 }))).rejects.toThrow(/borrows/);
  await expect(addCode(dataset, "{ a: 1 }")).rejects.toThrow(/borrows/);
  await expect(updateDataset(dataset.id, { borrowsFrom: late.id })).rejects.toThrow(/tracing/);

  await deleteProject(project.id);
  expect((await getDataset(dataset.id)).borrowsFrom).toBeNull();
  expect(await scoresOf(late, "quality")).toEqual([10, 10]);
});

test("Python and a judge read the reference answer that the experiment ran on", async () => {
  const project = await newProject();
  const dataset = await newDataset({ borrowsFrom: project.id });
  const code = PYTHON_TEMPLATES.exact_match.replace(
    'run["reference"].strip()',
    'example.outputs["answer"]',
  );
  const python = await addCode(project, "", { language: "python", code });
  const correctness = JUDGE_TEMPLATES.find(({ key }) => key === "correctness");
  const judge = await addJudge(project, () => verdict(true), correctness);
  const experiment = await run(dataset, ["Oslo"]);
  await editExamples(dataset.id, [{ id: dataset.ids[0], outputs: '{"answer": "Bergen"}' }]);
  // A production run that names an example gets none.
  await addLiveRuns(project, [
    { inputs: { q: "a" }, outputs: { a: "b" }, referenceExampleId: dataset.ids[0] },
  ]);
  startRunner();
  await settled(python, judge);

  expect(await scoresOf(experiment, "exact_match")).toEqual([1]);
  expect(judge.calls).toHaveLength(1);
  expect(judge.calls[0].body.messages[1].content).toContain("<reference>\nOslo\n</reference>");
  expect(await logOf(judge, { state: "skipped" })).toMatchObject([
    { reason: "This run has no reference." },
  ]);
  expect(await logOf(python, { state: "skipped" })).toHaveLength(1);
});

test("each experiment's threads are scored apart, though their ids are the same", async () => {
  const dataset = await newDataset();
  const turns = await addCode(dataset, "{ turns: run.turns.length }", {
    scope: "threads",
    idleSeconds: 1,
  });
  const inThread = { metadata: { thread_id: "t" } };
  const [first, second] = [
    await run(dataset, CITIES, inThread),
    await run(dataset, ["Oslo"], inThread),
  ];
  startRunner();
  await settled(turns);
  expect([await scoresOf(first, "turns"), await scoresOf(second, "turns")]).toEqual([
    [null, 2],
    [1],
  ]);
});

test("a run that names an earlier state of its example shows that one, unless it is erased", async () => {
  const dataset = await newDataset();
  const [{ id, modifiedAt }] = await listExamples({ datasetId: dataset.id });
  await editExamples(dataset.id, [{ id, outputs: '{"answer": "Bergen"}' }]);
  const { runIds } = await run(dataset, ["Oslo"], { metadata: { example_version: modifiedAt } });
  expect((await getRunDetail(runIds[0])).example.outputs).toContain("Oslo");
  await eraseExamples(dataset.id, [id]);
  expect((await getRunDetail(runIds[0])).example).toBeNull();
});

test("an experiment after a deletion ran on the version without that example", async () => {
  const dataset = await newDataset();
  await deleteExamples(dataset.id, [dataset.ids[1]]);
  expect(await versionRead(await run(dataset, ["Oslo"]), 1)).toBe(2);
  expect(await versionRead(await run(dataset, CITIES), 1)).toBe(1);
  await editExamples(dataset.id, [{ id: dataset.ids[0], outputs: '{"answer": "Bergen"}' }]);
  expect(await versionRead(await run(dataset, ["Oslo"]), 1)).toBe(1);
});

test("an experiment on a split ran on the newest version, though only other splits changed in it", async () => {
  const dataset = await newDataset();
  await setSplit(dataset.id, [dataset.ids[1]], "hard");
  const experiment = await run(dataset, ["Oslo"]);
  const on = (...dataset_splits) => ({
    ...experiment,
    extra: JSON.stringify({ metadata: { dataset_splits } }),
  });
  expect(await versionRead(on("base"), 1)).toBe(2);
  expect(await versionRead(on("base", "hard"), 1)).toBe(1);
});

test("a nested run has its trace's reference answer", async () => {
  const dataset = await newDataset();
  const exact = await addCode(dataset, "", {
    code: EXACT,
    scope: "runs",
    filter: 'eq(name, "llm")',
  });
  const { runIds, ...experiment } = await run(dataset, ["Rome"]);
  const child = { name: "llm", parentRunId: runIds[0], traceId: runIds[0] };
  await addLiveRuns(experiment, [{ ...child, inputs: { q: "a" }, outputs: { answer: "Oslo" } }]);
  startRunner();
  await settled(exact);
  expect(await logOf(exact)).toMatchObject([{ runName: "llm", scores: [{ score: 1 }] }]);
});

test("an experiment's log, counts and retries are of its own runs", async () => {
  const project = await newProject();
  const dataset = await newDataset({ borrowsFrom: project.id });
  const broken = await addCode(project, "{ a: run.outputs.answer === 'Oslo' ? run.no.such : 1 }");
  const [first, second] = [await run(dataset, CITIES), await run(dataset, ["Oslo"])];
  startRunner();
  await settled(broken);
  expect((await readLog(broken.id, { limit: 9 }, second.id)).entries).toMatchObject([
    { runId: second.runIds[0], projectId: second.id },
  ]);
  const countsIn = async ({ id }) => (await summaryOf({ ...broken, projectId: id })).counts;
  expect(await countsIn(first)).toMatchObject({ scored: 1, failed: 1 });
  expect(await countsIn(project)).toMatchObject({ scored: 1, failed: 2 });
  expect(await retryEvaluations(broken.id, undefined, second.id)).toBe(1);
  await settled(broken);
});

test("only a test runner's experiment takes on the examples that are written while it runs", async () => {
  const dataset = await newDataset();
  for (const [runner, version] of [
    ["py_sdk_evaluate", 1],
    ["vitest", 2],
  ]) {
    const extra = JsonText.of({ metadata: { __ls_runner: runner } }).text;
    const { id } = await startExperiment(dataset.id, { name: runner, extra });
    await followTests(dataset.id, 2);
    expect((await getExperiment(id)).datasetVersion).toBe(version);
  }
});

test("examples outlive their source, and that project's key sees none of them", async () => {
  const project = await newProject();
  const [runId] = await addLiveRuns(project, [{}]);
  const source = { runId, traceId: runId, projectId: project.id };
  const dataset = await newDataset({ borrowsFrom: project.id }, source);
  const experiment = await run(dataset, CITIES);
  for (const read of [
    () => listExamples({ ids: dataset.ids }),
    () => getDataset(dataset.id),
    () => getExperiment(experiment.id),
  ]) {
    await expect(asKeyOf(project.id, read)).rejects.toMatchObject({ status: 403 });
  }
  await expect(asKeyOf(project.id, () => getRunDetail(experiment.runIds[0]))).rejects.toMatchObject(
    { status: 404 },
  );
  await deleteProject(project.id);
  expect(await listExamples({ datasetId: dataset.id })).toMatchObject([{ source }, { source }]);
});
