import { expect, test } from "vitest";
import { criticalValue } from "@/lib/base/statistics/critical-value";
import { momentsOf } from "@/lib/testing/moments";
import { seeded, times } from "@/lib/testing/noise";
import { findCauses } from "./causes";

/** `draw` gets whether the run is in the later period, and a run with labels of pure noise. */
function causesOf(seed, size, draw, turns = 1) {
  const random = seeded(seed);
  const labels = () => ({
    model: random.pick(["small", "small", "large"]),
    topic: `t${random.integer(1, 12)}`,
    region: `r${random.integer(1, 5)}`,
  });
  const [before, after] = [false, true].map((later) =>
    times(size, () => {
      const own = labels();
      const run = { ...own, ...draw(later, own, random) };
      return times(turns, () => ({ ...run, thread: own }));
    }).flat(),
  );
  const among = (runs, test) => momentsOf(runs.filter(test), turns > 1 && runs);
  const pair = (test) => ({ before: among(before, test), after: among(after, test) });
  const segments = ["model", "topic", "region", "release"].flatMap((key) =>
    [...new Set(after.flatMap((run) => run[key] ?? []))].map((value) => ({
      split: { by: "metadata", key },
      value,
      ...pair((run) => run[key] === value),
    })),
  );
  return findCauses(
    pair(() => true),
    segments,
    0,
  ).map(({ value, kind }) => `${value} ${kind}`);
}

test.each([
  [10, 1, 3.169],
  [30, 1, 2.75],
  [1e9, 1, 2.576],
  [20, 10, 3.85],
])("t with %d degrees, among %d comparisons, is %d", (freedom, comparisons, tabled) => {
  expect(criticalValue(freedom, comparisons)).toBeCloseTo(tabled, 2);
});

test.each([
  ["normal scores", (_, __, random) => ({ score: random.normal() })],
  ["rare failures", (_, __, random) => ({ score: Number(random.chance(0.97)) })],
  ["constant scores", () => ({ score: 0.7 })],
  ["a harmless release", (later, _, random) => ({ release: `v${+later}`, score: random.normal() })],
  ["a fall that reaches every run", (later, _, random) => ({ score: random.normal(-later) })],
  [
    "a general fall beside a small new release",
    (later, _, random) => ({
      release: later && random.chance(0.1) ? "v2" : "v1",
      score: random.normal(-later),
    }),
  ],
])("%s yield a cause in at most 1% of trials", (_, draw) => {
  const trials = times(300, (seed) => causesOf(seed, 300, draw));
  expect(trials.filter((causes) => causes.length > 0).length).toBeLessThanOrEqual(3);
});

test("threads whose turns score alike yield a cause in at most 1% of trials", () => {
  const draw = (_, __, random) => ({ score: random.normal() });
  const trials = times(200, (seed) => causesOf(seed, 60, draw, 10));
  expect(trials.filter((causes) => causes.length > 0).length).toBeLessThanOrEqual(2);
});

const withRelease = (pick) => (later, _, random) => {
  const release = pick(later, random);
  return { release, score: random.normal(release === "v1" ? 0 : -1) };
};

test.each([
  [
    "a model that got worse",
    (later, { model }, random) => ({ score: random.normal(later && model === "large" ? -1 : 0) }),
    ["large moved"],
  ],
  [
    "a model that got better",
    (later, { model }, random) => ({ score: random.normal(later && model === "large" ? 1.5 : 0) }),
    ["large moved"],
  ],
  ["a release that took over", withRelease((later) => (later ? "v2" : "v1")), ["v2 new"]],
  [
    "a canary that was rolled out",
    withRelease((later, random) => (random.chance(later ? 0.7 : 0.1) ? "v2" : "v1")),
    ["v2 grew"],
  ],
  [
    "two bad releases in a row",
    withRelease((later, random) => (later ? random.pick(["v2", "v3"]) : "v1")),
    ["v2 new", "v3 new"],
  ],
])("%s is found, and nothing else", (_, draw, expected) => {
  expect(causesOf(1, 800, draw).sort()).toEqual(expected);
});
