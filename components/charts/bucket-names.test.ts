import { afterAll, expect, test, vi } from "vitest";
import { bucketNames } from "./bucket-names";

vi.stubEnv("TZ", "America/Los_Angeles");
afterAll(() => vi.unstubAllEnvs());

test("a day is named in the viewer's zone", () => {
  expect(bucketNames("day", "2026-06-27T07:00:00.000000Z")).toEqual({
    tick: "Jun 27",
    label: "Sat, Jun 27, 2026",
  });
});

test("the hour that repeats when clocks go back has two names", () => {
  expect(bucketNames("hour", "2026-11-01T08:00:00Z").label).toMatch(/01:00 GMT-7$/);
  expect(bucketNames("hour", "2026-11-01T09:00:00Z").label).toMatch(/01:00 GMT-8$/);
});
