import { expect, test } from "vitest";
import { sum } from "@/lib/base/collections";
import { parse } from "@/lib/base/errors";
import { JsonText } from "@/lib/base/json/json-text";
import { difference } from "@/lib/base/statistics/difference";
import { createComposite } from "@/lib/features/composites/save";
import { saveConfig } from "@/lib/query/scores/feedback-configs";
import {
  addComposite,
  addRuns,
  definition,
  feedbackOn,
  newProject,
  runsOf,
  write,
} from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { momentsOf, productsOf } from "@/lib/testing/moments";
import { seeded, times } from "@/lib/testing/noise";
import { compareGroups, contrastGroups } from "./groups";
import { groupLinks } from "./links";
import { groupsSchema } from "./schema";

useDatabase();

const [A, B] = ['has(tags, "a")', 'has(tags, "b")'];
const compared = ({ id }, key, more = {}) =>
  compareGroups(parse(groupsSchema, { projectId: id, key, a: A, b: B, ...more }));

async function projectOf(runs) {
  const project = await newProject();
  return { ...project, ids: await addRuns(project, runs) };
}

const follow = (project, link) =>
  runsOf(project, Object.fromEntries(new URL(link, "http://localhost").searchParams));

const turnsIn = (random, threads, make) =>
  times(threads, (n) => {
    const [thread, level] = [`t${n}`, random.normal()];
    return times(random.integer(5, 30), () => {
      const score = random.normal(level, 0.3);
      return { thread, score, metadata: { thread_id: thread }, ...make?.(score, n) };
    });
  }).flat();

const stored = (runs) =>
  runs.map(({ thread: _, score, ...run }) => ({ scores: { k: score }, ...run }));

test("with long, correlated threads and no true difference, one is called at most 6% of the time", async () => {
  const random = seeded(1);
  const project = await projectOf(stored(turnsIn(random, 60)));
  const among = (threads) => `in(thread_id, ${JSON.stringify(threads)})`;
  let called = 0;
  for (let trial = 0; trial < 200; trial++) {
    const groups = [[], []];
    for (let n = 0; n < 60; n++) random.pick(groups).push(`t${n}`);
    const { verdict } = await compared(project, "k", { a: among(groups[0]), b: among(groups[1]) });
    if (verdict !== "unclear") called++;
  }
  expect(called).toBeLessThanOrEqual(12);
}, 90_000);

test("threads that span the groups, runs in both, and lone runs give the interval of the raw runs", async () => {
  const random = seeded(2);
  const tagged = () => ({ tags: random.pick([["a"], ["b"], ["a", "b"], []]) });
  const lone = times(40, () => ({ score: random.normal(), ...tagged() }));
  const runs = [...turnsIn(random, 12, tagged), ...lone];
  const [inA, inB] = ["a", "b"].map((tag) => runs.filter(({ tags }) => tags.includes(tag)));
  const [a, b] = [momentsOf(inA), momentsOf(inB)];
  const shared = productsOf(inA, inB);
  const { value, margin } = difference([b], [a], { like: [a, b], shared, confidence: 0.95 });
  // A large offset must cost no precision.
  const shifted = stored(runs.map((run) => ({ ...run, score: run.score + 1e6 })));
  expect(await compared(await projectOf(shifted), "k")).toMatchObject({
    a: { count: inA.length },
    difference: expect.closeTo(value, 6),
    high: expect.closeTo(value + margin, 6),
    inBoth: inA.filter((run) => inB.includes(run)).length,
    isClustered: true,
  });
});

test("failures weigh by their share, the parts add up, and every figure opens its runs", async () => {
  const group = (tag, failures, score) => [
    ...times(failures, () => ({ tags: [tag], error: "boom" })),
    ...times(100 - failures, (n) => ({
      tags: [tag],
      scores:
        n < 10 ? { x: score + (n % 2 ? 0.05 : -0.05), safe: Number(tag === "a" || n > 1) } : {},
    })),
  ];
  const project = await projectOf([...group("a", 10, 0.8), ...group("b", 50, 0.7)]);
  await createComposite(project.id, {
    ...definition("q", { x: 1, safe: { weight: 0, gate: 1 } }),
    ...{ level: "trace", errorScore: 0 },
  });
  const found = await compared(project, "q");
  expect(found).toMatchObject({
    a: { avg: 0.72, count: 20, traces: 100, errorRate: 0.1, coverage: 0.2, latencyP50: 1 },
    b: { avg: 0.28, count: 60, errorRate: 0.5, coverage: 0.6, cost: null },
    ...{ difference: -0.44, verdict: "worse", needed: null },
  });
  expect(found.parts.map(({ name, change }) => [name, change])).toEqual([
    ["x", expect.closeTo(-0.1, 9)],
    ["safe", 0],
    ["Gates", expect.closeTo(-0.14, 9)],
    ["Failures", expect.closeTo(-0.2, 9)],
  ]);
  const query = parse(groupsSchema, { projectId: project.id, key: "q", a: A, b: B });
  expect(found).toMatchObject(await contrastGroups(query));
  const links = groupLinks(found, project.id, [B]);
  const opened = [links.scored, links.coverage, links.metric({ kind: "errorRate" })];
  const counts = await Promise.all(
    opened.map(async (link) => (await follow(project, link)).length),
  );
  expect(counts).toEqual([60, 40, 50]);
});

test("scores on child runs cluster by their trace, and the other figures are of the traces", async () => {
  const project = await projectOf(times(8, () => ({})));
  const children = project.ids.flatMap((id, n) =>
    times(25, () => ({
      parentId: id,
      traceId: id,
      tags: [n % 2 ? "a" : "b"],
      scores: n < 6 ? { k: n } : {},
    })),
  );
  await addRuns(project, children);
  const found = await compared(project, "k");
  expect(found).toMatchObject({
    ...{ scope: "runs", difference: -1, verdict: "unclear" },
    b: { count: 75, traces: 4, coverage: 0.75 },
  });
  expect(found.needed).toBeGreaterThan(1000);
  expect(await follow(project, groupLinks(found, project.id, [B]).coverage)).toHaveLength(1);
});

test("a child's score is in its trace's group where only the head tells the variant", async () => {
  const project = await projectOf(times(9, (n) => ({ tags: [n % 2 ? "a" : "b"] })));
  const children = project.ids.map((id, n) => ({ parentId: id, traceId: id, scores: { k: n } }));
  await addRuns(project, children.slice(0, 8));
  for (const b of [B, `not(${A})`]) {
    const found = await compared(project, "k", { b });
    expect(found).toMatchObject({ a: { count: 4, avg: 4 }, b: { count: 4, avg: 3, traces: 5 } });
    const { scored, coverage } = groupLinks(found, project.id, [b]);
    expect(await follow(project, scored)).toHaveLength(4);
    expect(await follow(project, coverage)).toHaveLength(1);
  }
});

test("a thread's score counts once, in the group of its latest turn", async () => {
  const runs = turnsIn(seeded(3), 20, (_, n) => ({ tags: [n % 2 ? "a" : "b"] }));
  const project = await projectOf(stored(runs));
  await createComposite(project.id, { ...definition("t", { k: 1 }), level: "thread" });
  const found = await compared(project, "t");
  expect(found).toMatchObject({ a: { count: 10, coverage: 1 }, isClustered: false });
  expect(sum(found.parts.map(({ change }) => change))).toBeCloseTo(found.difference, 8);
});

test("a fall is better where lower is, and a correction of one group changes nothing", async () => {
  const scores = (n) => ({ toxic: (n < 20 ? 0.5 : 0.1) + (n % 3) / 100 });
  const project = await projectOf(
    times(40, (n) => ({ tags: [n < 20 ? "a" : "b"], scores: scores(n) })),
  );
  const before = await compared(project, "toxic");
  expect(before.verdict).toBe("worse");
  await addComposite(project, "q", { toxic: { weight: 1, lowerIsBetter: true } });
  expect((await compared(project, "toxic")).verdict).toBe("better");
  expect((await compared(project, "toxic", { better: "higher" })).verdict).toBe("worse");

  const correction = { correction: new JsonText('{"score": 1}') };
  await write({
    feedback: project.ids.map((id, n) => feedbackOn(id, "fixed", n % 2, n < 20 ? {} : correction)),
  });
  await saveConfig("fixed", { type: "continuous" }, true);
  expect(await compared(project, "fixed")).toMatchObject({
    difference: 0,
    better: "lower",
    isReviewed: true,
  });
});

test("an empty group has no difference, one thread has no interval, and a wrong key is refused", async () => {
  const metadata = { thread_id: "only" };
  const project = await projectOf(times(9, (n) => ({ tags: ["a"], metadata, scores: { k: n } })));
  expect(await compared(project, "k")).toMatchObject({
    b: { count: 0, avg: null },
    difference: null,
  });
  expect(await compared(project, "k", { b: "" })).toMatchObject({ difference: 0, low: null });
  await expect(compared(project, "kk")).rejects.toThrow("no feedback key");
});
