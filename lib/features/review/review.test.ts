import { randomUUID } from "node:crypto";
import { afterEach, expect, test, vi } from "vitest";
import { fromDate } from "@/lib/base/time/instant";
import { updateComposite } from "@/lib/features/composites/save";
import { deleteFeedback } from "@/lib/features/feedback/edit";
import { deleteKey } from "@/lib/features/names/keys";
import { deleteProject } from "@/lib/features/projects/delete";
import { db } from "@/lib/platform/db/client";
import { deleteTraces } from "@/lib/query/runs/delete";
import { getRunDetail } from "@/lib/query/runs/detail";
import { saveConfig } from "@/lib/query/scores/feedback-configs";
import {
  addComposite,
  addRuns,
  definition,
  feedbackOn,
  newProject,
  scoresOf,
  write,
} from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { createFilled, fillQueue } from "./fill";
import { holdItems, releaseItems } from "./hold";
import { readItemPage } from "./item-page";
import { listItems, readProgress, removeItems } from "./items";
import { getQueue } from "./read";
import { findForm } from "./rubric";
import { feedQueues } from "./rules";
import { listSamples, startSample } from "./samples";
import { deleteQueue } from "./save";
import { settingsSchema } from "./schema";
import { applySteps } from "./steps";

useDatabase();
afterEach(() => vi.useRealTimers());

const ALL = { scope: "traces", filter: "" };
const [one, two, three] = [1, 2, 3].map(() => ({ id: randomUUID() }));

async function judged(count, fields = {}) {
  const project = await newProject();
  const runIds = await addRuns(project, Array(count).fill(fields));
  await write({ feedback: runIds.map((id) => feedbackOn(id, "k", 0.5, { source: "model" })) });
  return { project, runIds };
}

async function queueOf(count, more = {}) {
  const { project, runIds } = await judged(count);
  const settings = settingsSchema.parse({ name: "q", rubric: [{ key: "k" }], ...more });
  const { queueId } = await createFilled(project.id, settings, { kind: "picked", runIds });
  return { project, runIds, queueId };
}

const step = (queueId, runId, kind, score = 1, note = "") => ({
  ...{ id: randomUUID(), queueId, runId, kind, note },
  answers: kind === "label" ? [{ key: "k", score }] : [],
});
const label = (queueId, runIds, who = one) =>
  applySteps(
    who,
    runIds.map((id) => step(queueId, id, "label")),
  );
const valuesOn = async (id) =>
  Object.fromEntries((await getRunDetail(id)).scores.map(({ key, value }) => [key, value]));
const heldBy = async (queueId, who) => (await holdItems(queueId, who.id)).held;
const itemsOf = async (queueId) =>
  (await listItems(await getQueue(queueId), {})).map((it) => it.runId);

test.each([1, 2])("three people at once give each item %i reviews", async (reviewers) => {
  const { queueId, runIds } = await queueOf(15, { reviewers });
  async function work(who) {
    const seen = [];
    for (
      let held = await heldBy(queueId, who);
      held.length > 0;
      held = await heldBy(queueId, who)
    ) {
      seen.push(held[0]);
      await label(queueId, [held[0]], who);
    }
    expect(new Set(seen).size).toBe(seen.length);
    return seen;
  }
  const seen = (await Promise.all([one, two, three].map(work))).flat();
  expect(seen.sort()).toEqual(runIds.flatMap((id) => Array(reviewers).fill(id)).sort());
  expect(await readProgress(await getQueue(queueId))).toEqual({ items: 15, done: 15 });
});

test("a lease runs out, and the label that then comes late still counts", async () => {
  const { queueId, runIds, project } = await queueOf(2);
  expect(await heldBy(queueId, one)).toEqual(runIds);
  expect(await holdItems(queueId, two.id)).toMatchObject({ held: [], left: 2 });
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 4 * 60_000 });
  expect(await heldBy(queueId, two)).toEqual(runIds);
  expect(await heldBy(queueId, one)).toEqual([]);
  await label(queueId, [runIds[0]]);
  expect(await scoresOf(project, "k")).toEqual([1, 0.5]);
  expect(await heldBy(queueId, two)).toEqual([runIds[1]]);
});

test("a skip in a second tab keeps the label given in the first", async () => {
  const { queueId, runIds, project } = await queueOf(1);
  await applySteps(one, [step(queueId, runIds[0], "label"), step(queueId, runIds[0], "skip")]);
  expect(await scoresOf(project, "k")).toEqual([1]);
});

test("steps that are sent again change nothing, and each replaces the one before", async () => {
  const { queueId, runIds, project } = await queueOf(1);
  const [run] = runIds;
  const steps = [
    step(queueId, run, "label", 1),
    step(queueId, run, "undo"),
    step(queueId, run, "label", 0, "Made up"),
  ];
  await applySteps(one, steps.slice(0, 2));
  expect([await scoresOf(project, "k"), await heldBy(queueId, one)]).toEqual([[0.5], [run]]);
  await applySteps(one, steps);
  await applySteps(one, steps.slice(0, 2));
  expect(await scoresOf(project, "k")).toEqual([0]);
  const labels = async () => (await getRunDetail(run)).feedback.filter(({ queue }) => queue);
  expect(await labels()).toMatchObject([{ comment: "Made up", queue: { name: "q" } }]);
  await deleteQueue(queueId);
  expect([await scoresOf(project, "k"), await labels()]).toMatchObject([
    [0],
    [{ queue: { name: null } }],
  ]);
});

test("of one reviewer's labels in two queues the last counts, until it is undone", async () => {
  const { project, queueId, runIds } = await queueOf(1);
  const [runId] = runIds;
  const settings = settingsSchema.parse({ name: "again", rubric: [{ key: "k" }] });
  const again = (await createFilled(project.id, settings, { kind: "picked", runIds })).queueId;
  const longAgo = { toFake: ["Date"], now: Date.now() - 1000 };
  vi.useFakeTimers(longAgo);
  await applySteps(one, [step(queueId, runId, "label", 1)]);
  await applySteps(two, [step(queueId, runId, "label", 0.4)]);
  vi.useRealTimers();
  await applySteps(one, [step(again, runId, "label", 0)]);
  expect(await valuesOn(runId)).toEqual({ k: 0.2 });
  await applySteps(one, [step(again, runId, "undo")]);
  expect(await valuesOn(runId)).toEqual({ k: 0.7 });
});

test("a label on a trace goes to the children that hold the score, and comes off them again", async () => {
  const { project, queueId, runIds } = await queueOf(1);
  const [head] = await addRuns(project, [{}]);
  const [child, bare] = await addRuns(
    project,
    [{}, {}].map(() => ({ parentId: head, traceId: head })),
  );
  await write({ feedback: [feedbackOn(child, "k", 0.5, { source: "model" })] });
  await removeItems(queueId, runIds);
  await fillQueue(queueId, project.id, { kind: "picked", runIds: [head] });
  const values = () => Promise.all([head, child, bare].map(valuesOn));
  await label(queueId, [head]);
  expect(await values()).toEqual([{}, { k: 1 }, {}]);
  await applySteps(one, [step(queueId, head, "undo")]);
  expect(await values()).toEqual([{}, { k: 0.5 }, {}]);

  await label(queueId, [head]);
  const [{ labels }] = (await readItemPage(queueId, 0)).items;
  expect(labels).toMatchObject([{ key: "k", score: 1 }]);
  await deleteFeedback(labels[0].id);
  expect(await heldBy(queueId, two)).toEqual([head]);
});

test("a skipped item goes to others, and comes back when asked for", async () => {
  const { queueId, runIds } = await queueOf(1);
  await applySteps(one, [step(queueId, runIds[0], "skip")]);
  expect(await holdItems(queueId, one.id)).toMatchObject({ held: [], skipped: 1, left: 0 });
  expect(await heldBy(queueId, two)).toEqual(runIds);
  await releaseItems(queueId, two.id, "held");
  await releaseItems(queueId, one.id, "skipped");
  expect(await heldBy(queueId, one)).toEqual(runIds);
});

test("a sample holds only drawn runs, and a picked label waits for its turn", async () => {
  const { project, runIds } = await judged(40);
  const unscored = await addRuns(project, [{}, {}]);
  const asked = { projectId: project.id, keys: ["k"], having: "k", selection: ALL, size: 10 };
  const { queueId } = await startSample(asked);
  const sample = async () => (await listSamples(project.id, "k"))[0];
  const first = await sample();
  expect(first).toMatchObject({ size: 10, labelled: 0, having: "k" });
  expect(first.selection.to <= fromDate(new Date())).toBe(true);
  expect(first.runIds).not.toEqual(runIds.filter((id) => first.runIds.includes(id)));
  expect(await heldBy(queueId, one)).toEqual(first.runIds.slice(0, 4));
  expect(await listSamples(project.id, "other")).toEqual([]);

  const picked = runIds.find((id) => !first.runIds.includes(id));
  await fillQueue(queueId, project.id, { kind: "picked", runIds: [picked, ...unscored] });
  await label(queueId, [picked, ...first.runIds.slice(0, 3)]);
  expect(await sample()).toEqual({ ...first, labelled: 3 });

  await addRuns(project, [{ startTime: fromDate(new Date(Date.now() + 1000)), scores: { k: 1 } }]);
  expect(await startSample({ ...asked, queueId, size: 100 })).toMatchObject({ added: 30 });
  expect(await sample()).toMatchObject({ size: 40, labelled: 3 });
  expect((await sample()).runIds).not.toContain(picked);
  await label(
    queueId,
    runIds.filter((id) => id !== picked),
  );
  expect(await sample()).toMatchObject({ size: 40, labelled: 40 });
  await expect(startSample({ ...asked, queueId })).rejects.toThrow("no runs left");
});

test("a rule takes new runs once they match, follows a rename, and leaves a removed one out", async () => {
  const { project } = await judged(2);
  const { id } = await addComposite(project, "c", { k: 1 });
  const rule = {
    ...ALL,
    filter: 'and(eq(feedback_key, "c"), lt(feedback_score, 0.6))',
    samplingRate: 1,
  };
  const ruled = async (rule) =>
    (
      await createFilled(
        project.id,
        settingsSchema.parse({ name: "r", rubric: [{ key: "k" }], rule }),
      )
    ).queueId;
  const [queueId, halfId] = [await ruled(rule), await ruled({ ...ALL, samplingRate: 0.5 })];
  await updateComposite(id, definition("d", { k: 1 }));
  const now = fromDate(new Date(Date.now() + 5));
  const runs = Array.from({ length: 100 }, (_, index) => ({
    id: `00000000-0000-4000-8000-${String(index).padStart(12, "0")}`,
    ...{ startTime: now, endTime: now, scores: index < 2 ? { k: index } : {} },
  }));
  const [low, , late] = await addRuns(project, runs);
  await feedQueues();
  expect(await itemsOf(queueId)).toEqual([low]);
  expect(Math.abs((await itemsOf(halfId)).length - 50)).toBeLessThan(15);
  await removeItems(queueId, [low]);
  await write({ feedback: [feedbackOn(late, "k", 0)] });
  await feedQueues(new Date(Date.now() + 3 * 86_400_000));
  expect(await itemsOf(queueId)).toEqual([late]);
});

test("a filter adds the newest runs that are not yet there, and only its own project's", async () => {
  const { project, queueId, runIds } = await queueOf(3);
  await removeItems(queueId, runIds.slice(0, 2));
  const newest = { kind: "newest", selection: ALL, size: 1 };
  expect(await fillQueue(queueId, project.id, newest)).toMatchObject({ added: 1 });
  expect(await itemsOf(queueId)).toEqual(runIds.slice(1));
  const other = await judged(1);
  await expect(fillQueue(queueId, other.project.id, newest)).rejects.toThrow("another project");
  await expect(
    fillQueue(queueId, project.id, { kind: "picked", runIds: other.runIds }),
  ).rejects.toThrow("not found");
});

test("deleting a label, a key, a trace or the project leaves nothing stuck", async () => {
  const { project, queueId, runIds } = await queueOf(3);
  await label(queueId, runIds);
  await deleteFeedback((await getRunDetail(runIds[0])).feedback.find(({ queue }) => queue).id);
  expect(await heldBy(queueId, one)).toEqual([runIds[0]]);
  await deleteTraces(project.id, [runIds[0]]);
  expect(await label(queueId, [runIds[0]])).toEqual(["Its run or its queue was deleted."]);
  await deleteKey(project.id, "k");
  expect(await holdItems(queueId, one.id)).toMatchObject({
    items: 2,
    done: 0,
    held: runIds.slice(1),
  });
  await deleteProject(project.id);
  await expect(getQueue(queueId)).rejects.toThrow("not found");
  const where = { queueId };
  expect([await db().review.count({ where }), await db().reviewItem.count({ where })]).toEqual([
    0, 0,
  ]);
});

test("a key's answers come from its config, or else are guessed from its scores", async () => {
  const project = await newProject();
  await addRuns(project, [{ scores: { stars: 1 } }, { scores: { stars: 4.5 } }]);
  expect(await findForm(project.id, "stars")).toEqual({
    form: { type: "range", min: 1, max: 5 },
    isGuess: true,
  });
  await saveConfig("stars", {
    type: "categorical",
    categories: [{ value: 1, label: "few" }, { value: 5 }],
  });
  expect((await findForm(project.id, "stars")).form.categories).toEqual([
    { label: "few", score: 1 },
    { label: "5", score: 5 },
  ]);
});
