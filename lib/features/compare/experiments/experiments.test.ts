import { expect, test } from "vitest";
import { sum } from "@/lib/base/collections";
import { createComposite } from "@/lib/features/composites/save";
import { editExamples, setSplit } from "@/lib/features/datasets/edit-examples";
import { updateEvaluator } from "@/lib/features/evaluators/save";
import { addComposite, addRuns, definition } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { addCode, returning, settled, startRunner } from "@/lib/testing/evaluators";
import { addExperiment, newDataset } from "@/lib/testing/experiments";
import { times } from "@/lib/testing/noise";
import { compareExperiments } from "./compare";
import { readExampleRows, readPairExample } from "./rows";

useDatabase();

const rowsOf = (query) => readExampleRows({ offset: 0, ...query });

test("examples are paired, and weigh the same however often they were repeated", async () => {
  const dataset = await newDataset(5);
  await addComposite(dataset, "q", { x: 1, y: 1 });
  const [levels, gains] = [
    [10, 50, 20, 90, 40],
    [1, 2, 3, 2, 2],
  ];
  const a = await addExperiment(dataset, (n) => ({ scores: { x: levels[n], y: levels[n] } }));
  // The keys arrive in another order, and so get other slots.
  const b = await addExperiment(dataset, (n) =>
    (n === 0 ? [-5, 0, 5] : [0]).map((noise) => ({
      scores: { extra: 7, y: levels[n], x: levels[n] + 2 * gains[n] + noise },
    })),
  );
  const found = await compareExperiments({ a: a.id, b: b.id });
  expect(found).toMatchObject({
    ...{ key: "q", pairs: 5, verdict: "better", difference: 2, a: { avg: 42 }, b: { count: 7 } },
    low: expect.closeTo(2 - 2.776 * Math.sqrt(0.1), 2),
  });
  expect(found.parts.map(({ change }) => change)).toEqual([
    expect.closeTo(2, 9),
    expect.closeTo(0, 9),
  ]);
  const { rows } = await rowsOf({ a: a.id, b: b.id, better: "lower" });
  expect(rows[0]).toMatchObject({ change: "worse", difference: 3, input: "q2", reference: "a2" });
  expect(rows.at(-1).b.runs.map(({ score }) => score)).toEqual([13.5, 11, 8.5]);
});

test("regressions come first, and what cannot be paired is told apart and left out", async () => {
  const dataset = await newDataset(40);
  const a = await addExperiment(dataset, (n) =>
    n === 0 ? [] : { scores: n === 5 ? {} : { k: 0.5 } },
  );
  await editExamples(dataset.id, [{ id: dataset.examples[2], outputs: '{"answer":"new"}' }]);
  await setSplit(dataset.id, dataset.examples, "hard", true);
  const scores = { 0: 9, 2: 9, 5: 9, 6: 0.4, 7: 0.1, 8: 0.7 };
  const b = await addExperiment(dataset, (n) =>
    n === 1
      ? []
      : n === 3
        ? { error: "boom" }
        : { outputs: { answer: `b${n}` }, scores: { k: scores[n] ?? 0.5 } },
  );
  const pair = { a: a.id, b: b.id };
  const found = await compareExperiments(pair);
  expect(found).toMatchObject({
    pairs: 35,
    difference: expect.closeTo(-0.3 / 35, 8),
    verdict: "unclear",
  });
  expect(found.b).toMatchObject({ traces: 39, errorRate: 1 / 39 });

  const { rows, counts, next } = await rowsOf(pair);
  expect(counts).toEqual({
    worse: 2,
    lost: 1,
    better: 1,
    same: 32,
    unscored: 1,
    edited: 1,
    onlyA: 1,
    onlyB: 1,
  });
  expect(rows.slice(0, 4).map(({ b }) => b.error ?? b.output)).toEqual(["b7", "b6", "boom", "b8"]);
  const rest = await rowsOf({ ...pair, offset: next });
  expect(new Set([...rows, ...rest.rows].map(({ id }) => id)).size).toBe(40);
  expect(rest.next).toBeNull();
  const [edited] = (await rowsOf({ ...pair, show: "edited" })).rows;
  const versions = await readPairExample({ ...pair, example: edited.id });
  expect([versions.a.outputs, versions.b.outputs]).toEqual(['{"answer":"a2"}', '{"answer":"new"}']);

  expect(await compareExperiments({ b: b.id })).toMatchObject({
    b: { count: 38 },
    difference: null,
  });
  expect((await rowsOf({ b: b.id })).rows.slice(0, 2).map(({ input }) => input)).toEqual([
    "q3",
    "q7",
  ]);
});

test("failures count by their share, and scores on child runs are paired too", async () => {
  const dataset = await newDataset(20);
  await createComposite(dataset.id, {
    ...definition("q", { k: 1 }),
    level: "trace",
    errorScore: 0,
  });
  const made = [];
  for (const failures of [0, 10]) {
    const experiment = await addExperiment(dataset, (n) => (n < failures ? { error: "boom" } : {}));
    const scored = experiment.runs.slice(-4);
    await addRuns(
      experiment,
      scored.map((id) => ({ parentId: id, traceId: id, scores: { k: 0.8 - failures / 100 } })),
    );
    made.push(experiment.id);
  }
  const [a, b] = made;
  const found = await compareExperiments({ a, b });
  expect(found).toMatchObject({ a: { avg: 0.8 }, b: { avg: 0.35 }, verdict: "worse" });
  expect(sum(found.parts.map(({ change }) => change))).toBeCloseTo(-0.45, 9);
  expect(await compareExperiments({ a, b, key: "k" })).toMatchObject({
    scope: "runs",
    pairs: 4,
    difference: -0.1,
  });
  expect((await rowsOf({ a, b, key: "k" })).counts).toEqual({ worse: 4, unscored: 16 });
});

test("an evaluator that was edited between the two is pointed out", async () => {
  const dataset = await newDataset(2);
  const evaluator = await addCode(dataset, "{ k: 1 }");
  startRunner();
  const a = await addExperiment(dataset, () => ({}));
  await settled(evaluator);
  await updateEvaluator(evaluator.id, { ...evaluator, code: returning("{ k: 0 }") });
  const b = await addExperiment(dataset, () => ({}));
  await settled(evaluator);
  const { versions } = await compareExperiments({ a: a.id, b: b.id });
  expect(versions).toMatchObject([{ key: "k", from: { version: 1 }, to: { version: 2 } }]);
}, 60_000);

test("experiments with no score still show their rows, and those of two datasets are refused", async () => {
  const [a, b] = await Promise.all(
    times(2, async () => addExperiment(await newDataset(2), () => ({}))),
  );
  expect(await compareExperiments({ b: b.id })).toMatchObject({ key: "", b: { traces: 2 } });
  expect((await rowsOf({ b: b.id })).rows).toHaveLength(2);
  await expect(compareExperiments({ a: a.id, b: b.id })).rejects.toThrow("one dataset");
});
