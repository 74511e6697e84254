import { expect, test } from "vitest";
import { momentsOf, productsOf } from "@/lib/testing/moments";
import { seeded, times } from "@/lib/testing/noise";
import { criticalValue } from "./critical-value";
import { difference, moreNeeded } from "./difference";
import { minus, varianceOf } from "./moments";

function estimate(inA, inB) {
  const [a, b] = [momentsOf(inA), momentsOf(inB)];
  return difference([b], [a], { like: [a, b], shared: productsOf(inA, inB), confidence: 0.95 });
}

const isCalled = ({ value, margin }) => Math.abs(value) > margin;
const alone = (scores) => scores.map((score) => ({ score }));
const paired = (scores) => scores.map((score, thread) => ({ score, thread }));

/** `sides` gets the generator once for each thread, and gives each turn's groups. */
function trial(random, { threads, length, sides, score, shift = 0 }) {
  const runs = times(threads, (thread) => {
    const [level, side] = [random.normal(), sides(random)];
    return times(Math.ceil(length(random)), () => {
      const groups = side();
      const raw = level + random.normal(groups === "b" ? shift : 0, 0.5);
      return { thread, groups, score: score ? score(raw) : raw };
    });
  }).flat();
  const inGroup = (name) => runs.filter(({ groups }) => groups.includes(name));
  return estimate(inGroup("a"), inGroup("b"));
}

const byThread = (share) => (random) => {
  const side = random.chance(share) ? "b" : "a";
  return () => side;
};
const byTurn = (groups) => (random) => () => random.pick(groups);
const HALVES = { threads: 40, length: () => 20, sides: byThread(0.5) };
const uneven = (random) => 10 * Math.exp(random.normal());
const passes = (raw) => Number(raw > -1.7);

function rateOf(setting, trials = 1500) {
  const random = seeded(7);
  return times(trials, () => trial(random, setting)).filter(isCalled).length / trials;
}

test.each([
  ["long threads", HALVES],
  ["threads of very uneven length", { ...HALVES, length: uneven }],
  ["six threads", { ...HALVES, threads: 6, length: uneven }],
  ["a small canary", { ...HALVES, threads: 60, length: uneven, sides: byThread(0.1) }],
  ["rare failures in a small canary", { ...HALVES, sides: byThread(0.2), score: passes }],
  ["threads with turns in both groups", { ...HALVES, length: uneven, sides: byTurn(["a", "b"]) }],
  ["groups that overlap", { ...HALVES, sides: byTurn(["a", "ab", "ab", "b"]) }],
  ["no threads", { threads: 300, length: () => 1, sides: byThread(0.1), score: passes }],
])(
  "with no true difference and %s, one is called at most 6% of the time",
  (_, setting) => {
    expect(rateOf(setting)).toBeLessThanOrEqual(0.06);
  },
  30_000,
);

test("a true difference is found about as often as theory allows", () => {
  // A shift of 2.8 standard errors is found 80% of the time.
  expect(rateOf({ ...HALVES, threads: 100, shift: 2.8 * 0.2 }, 300)).toBeGreaterThan(0.72);
  // Within a thread its level cancels, and a far smaller one shows.
  expect(rateOf({ ...HALVES, sides: byTurn(["a", "b"]), shift: 0.2 }, 300)).toBeGreaterThan(0.6);
});

test("pairs give the paired t interval", () => {
  // Differences 1, 2, 3, 2, 2: the standard error is √0.1, and t is 2.776.
  const { value, margin } = estimate(paired([1, 5, 2, 9, 4]), paired([2, 7, 5, 11, 6]));
  expect(value).toBeCloseTo(2, 9);
  expect(margin).toBeCloseTo(2.776 * Math.sqrt(0.1), 2);
});

test("scores that all agree prove a difference only in numbers, and never prove that there is none", () => {
  const constant = (count, a, b) => estimate(...[a, b].map((it) => paired(times(count, () => it))));
  expect([5, 6].map((count) => isCalled(constant(count, 1, 0.3)))).toEqual([false, true]);
  expect(constant(100, 0.7, 0.7).margin).toBeCloseTo(0.036, 3);
});

test("one thread has no interval, however long", () => {
  const thread = times(50, (turn) => ({ thread: "t", score: turn % 2 }));
  expect(estimate(thread, alone([5, 6, 7])).margin).toBe(Infinity);
});

test("the runs said to be needed show the difference about four times in five", () => {
  const random = seeded(2);
  const draw = (count) =>
    estimate(...[0, 0.2].map((mean) => alone(times(count, () => random.normal(mean)))));
  const more = moreNeeded({ value: 0.2, margin: draw(100).margin }, 200);
  const found = times(200, () => draw(100 + more / 2)).filter(isCalled).length / 200;
  expect(found).toBeGreaterThan(0.7);
  expect(found).toBeLessThan(0.92);
  expect(moreNeeded({ value: 0, margin: 1 }, 200)).toBeNull();
});

test("a group less a part that shares its threads is the rest", () => {
  const random = seeded(4);
  const runs = times(200, (n) => ({ thread: n % 17, score: random.normal(n % 17) }));
  const [part, rest] = [runs.slice(0, 150), runs.slice(150)];
  const left = minus(momentsOf(runs), momentsOf(part, runs));
  expect(varianceOf(left)).toBeCloseTo(varianceOf(momentsOf(rest)), 9);
});

test.each([
  [1, 12.706],
  [2, 4.303],
  [5, 2.571],
])("t at 95% with %d degrees is %d", (freedom, tabled) => {
  expect(criticalValue(freedom, 1, 0.95)).toBeCloseTo(tabled, 1);
});
