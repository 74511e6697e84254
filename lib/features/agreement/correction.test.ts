import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { createComposite } from "@/lib/features/composites/save";
import { startSample } from "@/lib/features/review/samples";
import { db } from "@/lib/platform/db/client";
import { addComposite, addRuns, at, definition, newProject } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { addJudge, blanks } from "@/lib/testing/evaluators";
import { judged, labelled, reviewed } from "@/lib/testing/labels";
import { readCorrection } from "./correction";

useDatabase();

const near = (value) => expect.closeTo(value, 6);
const read = ({ id }, key, more) => readCorrection({ projectId: id, key, ...more });

/** The queue, and its runs in their order. */
async function draw({ id: projectId }, keys, having, size, selection = {}) {
  const from = { having, selection: { scope: "traces", filter: "", ...selection } };
  const { queueId } = await startSample({ projectId, keys, size, ...from });
  const items = await db().reviewItem.findMany({ where: { queueId }, orderBy: { place: "asc" } });
  return { queueId, drawn: items.map(({ runId }) => runId) };
}

/** The judge is always 0.2 too kind. */
const truth = (n) => (n % 5) / 10;

test("only a random sample corrects a mean, over the runs that it was drawn from", async () => {
  const project = await newProject();
  const ids = await addRuns(project, blanks(200));
  await judged(ids, "good", (n) => (n < 100 ? truth(n) + 0.2 : 1));
  await labelled(ids.slice(100), "good", () => 0);
  expect(await read(project, "good")).toEqual({ samples: [], shown: null, keys: ["good"] });

  const { queueId, drawn } = await draw(project, ["good"], "good", 30, { to: at(100) });
  const label = (some) => reviewed(queueId, some, (n) => ({ good: truth(ids.indexOf(some[n])) }));
  await label(drawn.slice(0, 9));
  expect((await read(project, "good")).shown).toMatchObject({ labelled: 9, size: 30, mean: null });
  await label(drawn.slice(9));
  const { mean } = (await read(project, "good")).shown;
  expect(mean).toMatchObject({ judged: near(0.4), runs: 100, labels: 30 });
  expect(mean.estimate.value).toBeCloseTo(0.2, 1);
  const rate = (await read(project, "good", { passMark: 0.35 })).shown.mean;
  expect(rate).toMatchObject({ judged: near(0.6), labels: 30 });
  expect(rate.estimate.high).toBeLessThan(0.6);
});

test("a part that may be skipped gives no label where nobody has looked", async () => {
  const project = await newProject();
  const ids = await addRuns(project, blanks(60));
  await judged(ids, "good", () => 1);
  await judged(ids, "fast", () => 0.5);
  await addComposite(project, "quality", { good: { weight: 1, ifMissing: "skip" }, fast: 1 });
  const { queueId, drawn } = await draw(project, ["good"], "quality", 40);
  await reviewed(queueId, drawn.slice(0, 12), () => ({ good: 0 }));
  // Labels picked by hand, on a key that the sample does not ask for.
  await labelled(drawn.slice(0, 3), "fast", () => 0);
  expect((await read(project, "quality")).shown).toMatchObject({
    ...{ keys: ["good"], unchecked: ["fast"] },
    mean: { judged: 0.75, labels: 12, estimate: { value: near(0.25) } },
  });
});

test("runs that are scored or arrive after the draw stay out of it, and of later draws", async () => {
  const project = await newProject();
  const ids = await addRuns(project, blanks(80));
  await judged(ids.slice(0, 40), "good", (n) => truth(n) + 0.2);
  const { queueId, drawn } = await draw(project, ["good"], "good", 20);
  await reviewed(queueId, drawn, (n) => ({ good: truth(ids.indexOf(drawn[n])) }));
  const before = (await read(project, "good")).shown;
  expect(before.mean).toMatchObject({ runs: 40, judged: near(0.4) });

  await judged([...ids.slice(40), ...(await addRuns(project, blanks(20)))], "good", () => 1);
  expect((await read(project, "good")).shown).toEqual(before);
  expect(await startSample({ ...before, projectId: project.id, size: 99 })).toMatchObject({
    added: 20,
  });
});

async function withChildren(count) {
  const project = await newProject();
  const heads = await addRuns(project, blanks(count));
  const childOf = (id) => ({ id: randomUUID(), parentId: id, traceId: id });
  const children = await addRuns(project, [...heads, ...heads.slice(0, 10)].map(childOf));
  await judged(heads, "answer", () => 1);
  await judged(children, "good", () => 0.5);
  const quality = { ...definition("quality", { answer: 1, good: 1 }), level: "trace" };
  await createComposite(project.id, quality);
  return { project, heads, children };
}

test("a label on a trace replaces its children's scores, and an example stays in the sample", async () => {
  const { project, heads, children } = await withChildren(30);
  expect((await read(project, "quality")).keys).toEqual(["answer", "good"]);
  const { queueId, drawn } = await draw(project, ["answer", "good"], "quality", 15);
  await reviewed(queueId, drawn, () => ({ answer: 0.4, good: 0 }));
  await addJudge(project, () => "", { examples: [children[heads.indexOf(drawn[0])]] });
  expect((await read(project, "quality")).shown).toMatchObject({
    ...{ keys: ["answer", "good"], unchecked: [], labelled: 15 },
    mean: { judged: 0.75, runs: 30, labels: 15, estimate: { value: near(0.2) } },
  });
});

test("no label stands in for a key that is scored on a head and its child alike", async () => {
  const { project, heads } = await withChildren(30);
  await judged(heads, "good", () => 0.5);
  expect((await read(project, "quality")).keys).toEqual(["answer"]);
  const { queueId, drawn } = await draw(project, ["answer", "good"], "quality", 15);
  await reviewed(queueId, drawn, () => ({ answer: 0, good: 0 }));
  expect((await read(project, "quality")).shown).toMatchObject({
    ...{ keys: ["answer"], unchecked: ["good"] },
    mean: { judged: 0.75, labels: 15, estimate: { value: near(0.25) } },
  });
});

test("the labels that it asks for, drawn into the same queue, about halve the interval", async () => {
  const project = await newProject();
  const ids = await addRuns(project, blanks(500));
  await judged(ids, "good", (n) => (n % 7) / 7);
  const { queueId } = await draw(project, ["good"], "good", 60);
  async function labelFrom(skip) {
    const query = { where: { queueId }, orderBy: { place: "asc" }, skip };
    const drawn = (await db().reviewItem.findMany(query)).map(({ runId }) => runId);
    await reviewed(queueId, drawn, (n) => ({ good: n % 2 }));
    return (await read(project, "good")).shown;
  }
  const first = await labelFrom(0);
  await startSample({ ...first, projectId: project.id, size: first.mean.labelsToHalve });
  const widthOf = ({ mean: { estimate } }) => estimate.high - estimate.low;
  expect(widthOf(await labelFrom(60)) / widthOf(first)).toBeCloseTo(0.5, 1);
});
