import { expect, test } from "vitest";
import { parse } from "@/lib/base/errors";
import { toInstant } from "@/lib/base/time/instant";
import { createComposite } from "@/lib/features/composites/save";
import { startBackfill } from "@/lib/features/evaluators/queue/backfill";
import { setPaused } from "@/lib/features/evaluators/save";
import { updateProject } from "@/lib/query/projects/save";
import { addComposite, addRuns, definition, newProject } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { addCode, addLiveRuns, blanks, settled, startRunner } from "@/lib/testing/evaluators";
import { addExperiment, newDataset } from "@/lib/testing/experiments";
import { times } from "@/lib/testing/noise";
import { runCheck } from "./check";
import { checkSchema } from "./schema";

useDatabase();

const check = ({ name }, more) =>
  runCheck(parse(checkSchema, { project: name, key: "k", ...more }));
const outcomeOf = async (...asked) => (await check(...asked)).outcome;
const testOf = ({ tests }, name) => tests.find(({ test }) => test === name);
const scored = (length, k, more) =>
  times(length, (n) => ({ scores: { k: k + (n % 2) / 50 }, ...more }));

function hoursAgo(hours) {
  const time = toInstant(Date.now() - hours * 3_600_000);
  return { startTime: time, endTime: time };
}

test("a mean or a pass rate is tested over the last day, and over what had arrived", async () => {
  const project = await newProject();
  await addRuns(project, [...scored(10, 0.79, hoursAgo(1)), ...scored(10, 0.1, hoursAgo(30))]);
  const first = await check(project, { min: 0.8 });
  expect(first.outcome).toBe("pass");
  expect(await outcomeOf(project, { min: 0.8001 })).toBe("fail");
  expect(await outcomeOf(project, { max: 0.7 })).toBe("fail");
  expect(await outcomeOf(project, { min: 0.8, since: "all" })).toBe("fail");
  expect(await outcomeOf(project, { min_pass_rate: 0.5, pass_mark: 0.8 })).toBe("pass");
  expect(await outcomeOf(project, { min_pass_rate: 0.6, pass_mark: 0.8 })).toBe("fail");
  await expect(check(project, { min_pass_rate: 0.5 })).rejects.toThrow("no pass mark");

  const slower = await check(project, { baseline_since: "2d", better: "lower" });
  expect(slower.outcome).toBe("fail");
  expect(testOf(slower, "baseline").value).toBeCloseTo(0.69, 9);
  expect(await outcomeOf(project, { baseline_since: "2d" })).toBe("pass");
  await expect(check(project, { baseline: project.name })).rejects.toThrow("very same");

  await addRuns(project, scored(10, 0, hoursAgo(2)));
  expect(await outcomeOf(project, { min: 0.8, began: first.began })).toBe("pass");
  expect(await outcomeOf(project, { min: 0.8 })).toBe("fail");
});

test("missing scores never pass", async () => {
  const project = await newProject();
  const reasonOf = async (more) => (await check(project, { min: 0, ...more })).reason;
  expect(await reasonOf()).toContain("no trace");
  await addLiveRuns(project, [...scored(8, 0.9), ...blanks(2)]);
  expect(await reasonOf()).toContain("Too few");
  expect(await reasonOf({ key: "typo", min_coverage: 0 })).toContain("no feedback key");
  expect(await reasonOf({ baseline_filter: 'has(tags, "none")', min_coverage: 0 })).toContain(
    "no trace",
  );
  expect(await outcomeOf(project, { min: 0, min_coverage: 0.8 })).toBe("pass");
  expect(() => check(project, {})).toThrow("Give a least mean");
});

test("it waits for queued evaluations, and needs scores only on the traces that were sampled", async () => {
  const project = await newProject();
  const rule = { samplingRate: 0.5, filter: 'has(tags, "live")' };
  const evaluator = await addCode(project, "{ k: 1 }", rule);
  await addLiveRuns(
    project,
    times(60, (n) => ({ tags: n < 40 ? ["live"] : [] })),
  );
  const early = await check(project, { min: 0.5 });
  expect(early).toMatchObject({ outcome: "unknown", tests: [] });
  expect((await check(project, { min: 0.5, filter: 'not(has(tags, "live"))' })).waiting).toBe(0);
  startRunner();
  await settled(evaluator);
  const late = await check(project, { min: 0.5, began: early.began });
  expect(late.outcome).toBe("pass");
  expect(testOf(late, "coverage")).toMatchObject({ value: 1, count: early.waiting });
}, 60_000);

test("an assumed value does not hide an evaluator that fails", async () => {
  const project = await newProject();
  const evaluator = await addCode(project, 'run.name === "fine" ? { k: 1 } : run.no.such');
  await createComposite(project.id, definition("q", { k: { weight: 1, ifMissing: 1 } }));
  await addLiveRuns(project, [{ name: "fine" }, ...blanks(9)]);
  startRunner();
  await settled(evaluator);
  const found = await check(project, { key: "q", min: 0.5 });
  expect([found.outcome, testOf(found, "coverage").value]).toEqual(["unknown", 0.1]);
}, 60_000);

test("nor one that was paused, until a backfill has caught up, which the check waits for", async () => {
  const project = await newProject();
  const evaluator = await addCode(project, 'run.name === "moot" ? {} : { k: 0 }');
  await createComposite(project.id, definition("q", { k: { weight: 1, ifMissing: 1 } }));
  await setPaused(evaluator.id, true);
  await addLiveRuns(project, [{ name: "moot" }, { name: "moot" }, ...blanks(8)]);
  const asked = { key: "q", min: 0.5 };
  expect(await check(project, asked)).toMatchObject({ outcome: "unknown", waiting: 0 });

  await setPaused(evaluator.id, false);
  await startBackfill(evaluator.id, { rescore: false });
  expect(await check(project, asked)).toMatchObject({ outcome: "unknown", waiting: 10 });
  startRunner();
  await settled(evaluator);
  const found = await check(project, asked);
  expect([found.outcome, ...found.tests.map(({ value }) => value)]).toEqual(["fail", 0.2, 1]);
}, 60_000);

test("one run's score does not hide that the evaluator failed on the trace's others", async () => {
  const project = await newProject();
  const code = 'run.name === "bad" ? run.no.such : { k: 1 }';
  const evaluator = await addCode(project, code, { scope: "runs" });
  const ids = await addLiveRuns(project, blanks(2));
  await addLiveRuns(project, [{ parentId: ids[0], traceId: ids[0], name: "bad" }]);
  startRunner();
  await settled(evaluator);
  const found = await check(project, { min: 0.5 });
  expect([found.outcome, testOf(found, "coverage").value]).toEqual(["unknown", 0.5]);
}, 60_000);

test("children that have only an assumed value do not lift the mean", async () => {
  const project = await newProject();
  await createComposite(project.id, definition("q", { k: { weight: 1, ifMissing: 1 } }));
  const [id] = await addLiveRuns(project, [{ scores: { k: 0 } }]);
  await addLiveRuns(
    project,
    times(9, () => ({ parentId: id, traceId: id })),
  );
  const { tests } = await check(project, { key: "q", min: 0.5 });
  expect(tests[0]).toMatchObject({ outcome: "fail", value: 0, count: 1 });
  const parts = [{ metric: "error", weight: 1 }];
  await createComposite(project.id, { ...definition("m", {}), parts });
  expect((await check(project, { key: "m", max: 0 })).tests[0].count).toBe(1);
});

test("failures weigh by their share, a child's score covers its trace, and a thread counts once", async () => {
  const project = await newProject();
  const turns = times(10, (n) => ({
    metadata: { thread_id: `t${n % 5}` },
    ...(n === 0 && { error: "boom" }),
  }));
  const ids = await addLiveRuns(project, turns);
  await addLiveRuns(
    project,
    ids.slice(1).map((id) => ({ parentId: id, traceId: id, scores: { k: 0.8 } })),
  );
  await createComposite(project.id, {
    ...definition("q", { k: 1 }),
    level: "trace",
    errorScore: 0,
  });
  await createComposite(project.id, { ...definition("t", { k: 1 }), level: "thread" });
  const figures = async (key) =>
    (await check(project, { key, min: 0.75 })).tests.map(({ value, count }) => [value, count]);
  expect(await figures("k")).toEqual([
    [0.8, 9],
    [0.9, 10],
  ]);
  expect(await figures("q")).toEqual([
    [0.72, 10],
    [1, 10],
  ]);
  expect(await figures("t")).toEqual([
    [0.8, 5],
    [1, 5],
  ]);
});

test("an old experiment is checked whole, and against another by example", async () => {
  const dataset = await newDataset(20);
  await addComposite(dataset, "q", { k: 1 });
  const run = (shift, length = 20) =>
    addExperiment(dataset, (n) =>
      n < length ? { scores: { k: n / 20 + shift * (1 + (n % 2)) } } : [],
    );
  const [first, worse, cut] = [await run(0), await run(-0.02), await run(0, 10)];
  const against = { key: "q", baseline: first.name };
  const found = await check(worse, against);
  expect(found.outcome).toBe("fail");
  expect(found.path).toContain(`/compare?a=${first.id}&b=${worse.id}`);
  expect(await outcomeOf(worse, { ...against, tolerance: 0.05 })).toBe("pass");
  expect(await outcomeOf(first, { key: "q", baseline: worse.id, min: 0.4 })).toBe("pass");
  expect((await check(cut, against)).reason).toContain("both experiments");
  expect((await check(cut, { min: 0 })).reason).toContain("has not ended");
  await updateProject(cut.id, { endedAt: new Date() });
  expect(await outcomeOf(cut, { min: 0 })).toBe("pass");
  await expect(check(await newProject(), against)).rejects.toThrow("cannot be compared");
});
