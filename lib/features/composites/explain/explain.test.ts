import { beforeAll, describe, expect, test } from "vitest";
import { sum } from "@/lib/base/collections";
import { parse } from "@/lib/base/errors";
import { parseRange } from "@/lib/base/time/range";
import { createComposite } from "@/lib/features/composites/save";
import { parseFilter } from "@/lib/query/filters/parse";
import {
  addComposite,
  addRuns,
  at,
  definition,
  newProject,
  runsOf,
  scoreOf,
} from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { seeded, times } from "@/lib/testing/noise";
import { readChange } from "./change";
import { type Links, linksFor } from "./links";
import { mainPart } from "./main-part";
import { readOverview } from "./overview";
import { type ChangeQuery, changeSchema } from "./schema";

useDatabase();

const HALF = 300;
const STEP = 1000;
const PERIODS = { before: { from: at(7), to: at(HALF * STEP) }, after: { from: at(HALF * STEP) } };
const ODD_KEY = '__proto__ "版本".x';

/** `harm` says how much of `a` a run of the later half loses, and may label it. */
async function scenario(harm) {
  const random = seeded(3);
  const project = await newProject();
  const roots = await addRuns(
    project,
    times(HALF / 2, () => ({ startTime: at(0) })),
  );
  const runs = times(2 * HALF, (index) => {
    const run = {
      startTime: at(index * STEP),
      name: random.pick(["chat", "search"]),
      tags: [random.pick(["member", "guest"]), "all", "all"],
      metadata: {
        thread_id: `t${Math.floor(index / 20)}`,
        request: `r${index}`,
        tier: random.integer(1, 3),
      },
      ...(index % 4 === 0 && { parentId: roots[index / 4], traceId: roots[index / 4] }),
    };
    const loss = harm(run, index >= HALF) ?? 0;
    const scores = {
      a: random.between(0.6, 1) - loss,
      b: random.integer(0, 1),
      ms: random.integer(0, 1200),
    };
    return {
      ...run,
      scores: Object.fromEntries(Object.entries(scores).filter(() => random.chance(0.95))),
    };
  });
  await addRuns(project, runs);
  await addComposite(project, "inner", { a: 5, b: 1 });
  const ms = { weight: 1, min: 100, max: 1000, lowerIsBetter: true };
  const composite = await createComposite(project.id, {
    ...definition("q", { inner: 4, ms, b: 0.5 }),
    passMark: 0.6,
  });
  const query = { projectId: project.id, compositeId: composite.id, scope: "runs" };
  return { project, composite, query };
}

const causesOf = async (harm) =>
  (await readChange({ ...(await scenario(harm)).query, ...PERIODS })).causes;

test("pure noise yields no cause, and ids and threads are not tested", async () => {
  const change = await readChange({ ...(await scenario(() => 0)).query, ...PERIODS });
  expect(change.causes).toEqual([]);
  expect(Math.abs(change.change)).toBeLessThan(change.margin);
  // Two names, three tags and three tiers.
  expect(change.tested).toBe(8);
});

test("a fall in two long threads is not told from chance, though it would be in as many lone runs", async () => {
  const { query } = await scenario((run) => (/^t(20|21)$/.test(run.metadata.thread_id) ? 1 : 0));
  const { change, margin } = await readChange({ ...query, ...PERIODS });
  expect(change).toBeLessThan(-0.05);
  expect(margin).toBeGreaterThan(-change);
});

test.each([
  [{ by: "name" }, "search", (run) => run.name === "search"],
  [{ by: "tag" }, "guest", (run) => run.tags.includes("guest")],
  [{ by: "metadata", key: "tier" }, "2", (run) => run.metadata.tier === 2],
])("a fall by %j is traced to %s alone", async (split, value, isHarmed) => {
  const causes = await causesOf((run, later) => (later && isHarmed(run) ? 0.5 : 0));
  expect(causes).toMatchObject([{ split, value, kind: "moved" }]);
  const { change } = causes[0];
  expect(Math.abs(change.value + 0.5 * (5 / 6) * (4 / 5.5))).toBeLessThan(change.margin);
});

test("periods that overlap are refused", () => {
  const [before, after] = [{ to: at(5) }, { from: at(4) }].map((period) => JSON.stringify(period));
  const id = crypto.randomUUID();
  expect(() => parse(changeSchema, { projectId: id, compositeId: id, before, after })).toThrow(
    "must end",
  );
});

describe.each(["", 'has(tags, "member")', 'search("chat")'])("with the filter %j", (filter) => {
  let made: Awaited<ReturnType<typeof scenario>>;
  let query: Omit<ChangeQuery, "before" | "after">;
  let links: Links;
  beforeAll(async () => {
    made = await scenario((run, later) => {
      run.metadata[ODD_KEY] = later ? "2'%" : "1";
      return later ? 0.4 : 0;
    });
    query = { ...made.query, filter: parseFilter(filter) };
    links = linksFor(made.composite, { scope: "runs", filter });
  });

  /** The scores of the runs that the Runs tab lists at a link. */
  async function follow(link) {
    const { range, ...params } = Object.fromEntries(new URL(link, "http://localhost").searchParams);
    const runs = await runsOf(made.project, { ...params, ...(range && parseRange(range)) });
    return runs.map((run) => scoreOf(run, "q"));
  }
  async function expectBehind(link, { count, avg }) {
    const scores = await follow(link);
    expect(scores).toHaveLength(count);
    if (count > 0) expect(avg).toBeCloseTo(sum(scores) / count, 8);
    return scores;
  }

  test("the parts' changes add up to the whole, and rows open their runs", async () => {
    const { before, after, change, parts, causes } = await readChange({ ...query, ...PERIODS });
    await expectBehind(links.scored(PERIODS.before), before);
    await expectBehind(links.scored(PERIODS.after), after);
    await expectBehind(links.byTerm(PERIODS.after, parts[1]), after);
    expect(change).toBeCloseTo(after.avg - before.avg, 9);
    expect(Math.abs(sum(parts.map((part) => part.change)) - change)).toBeLessThan(2e-9);
    expect(parts[0].change).toBeLessThan(-0.2);
    expect(causes).toMatchObject([{ split: { key: ODD_KEY }, value: "2'%", kind: "new" }]);
    await expectBehind(links.scored(PERIODS.after, causes[0]), causes[0].after);

    const [main] = made.composite.parts;
    expect(mainPart({ change, parts }).name).toBe(main.key);
    const worstByPart = links.scored(PERIODS.after, causes[0], main);
    expect(worstByPart).toContain(`sortKey=${main.key}&order=asc`);
    await expectBehind(worstByPart, causes[0].after);
  });

  test("every point, bar and row of the overview opens the runs that it counts", async () => {
    const period = { from: at(5000), to: at(590_000) };
    const { buckets, total, histogram, coverage } = await readOverview({
      ...query,
      ...period,
      timezone: "America/Los_Angeles",
    });
    for (const bucket of buckets) {
      const scores = await expectBehind(links.bucket(period, bucket), bucket);
      expect(sum(bucket.contributions)).toBeCloseTo(bucket.avg, 8);
      expect(bucket.passed).toBe(scores.filter((score) => score >= 0.6).length);
      for (const [end, share] of [0.1, 0.9].entries()) {
        expect(bucket.band[end]).toBeGreaterThanOrEqual(
          scores[Math.floor((scores.length - 1) * share)],
        );
        expect(bucket.band[end]).toBeLessThanOrEqual(
          scores[Math.ceil((scores.length - 1) * share)],
        );
      }
    }
    expect(await follow(links.within(period, [{ operator: "lt", value: 0.6 }]))).toHaveLength(
      total.count - total.passed,
    );
    expect(sum(histogram.counts)).toBe(total.count);
    for (const [bin, count] of histogram.counts.entries()) {
      expect(await follow(links.bin(period, histogram.edges, bin))).toHaveLength(count);
    }
    for (const [index, part] of made.composite.parts.entries()) {
      expect(coverage.missing[index]).toBeGreaterThan(0);
      expect(await follow(links.lacking(period, part, coverage.keys))).toHaveLength(
        coverage.missing[index],
      );
    }
  });
});
