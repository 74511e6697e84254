import { afterAll, expect, test, vi } from "vitest";
import { meanTicks, trendPoints } from "./trend-data";

vi.stubEnv("TZ", "America/Los_Angeles");
afterAll(() => vi.unstubAllEnvs());

const points = (bucket, ...starts) =>
  trendPoints({ bucket, buckets: starts.map((start) => ({ start, count: 0, avg: null })) });

test("a day is named in the viewer's zone, and an empty one has no mean", () => {
  expect(points("day", "2026-06-27T07:00:00.000000Z")).toMatchObject([
    { tick: "Jun 27", label: "Sat, Jun 27, 2026", avg: null },
  ]);
});

test("the hour that repeats when clocks go back has two names", () => {
  const [first, second] = points("hour", "2026-11-01T08:00:00Z", "2026-11-01T09:00:00Z");
  expect(first.label).toMatch(/01:00 GMT-7$/);
  expect(second.label).toMatch(/01:00 GMT-8$/);
});

test.each([
  [
    [0.62, null, 0.84],
    [0.6, 0.7, 0.8, 0.9],
  ],
  [
    [0, 1],
    [0, 0.5, 1],
  ],
  [
    [-3, 2],
    [-4, -2, 0, 2],
  ],
  [[0.7], [0.65, 0.7, 0.75]],
  [[0], [0, 0.5]],
  [[null], [0, 0.5, 1]],
])("means %j get the ticks %j", (means, ticks) => {
  expect(meanTicks(means.map((avg) => ({ avg })))).toEqual(ticks);
});
