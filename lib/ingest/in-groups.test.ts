import { expect, test } from "vitest";
import { inGroups } from "./in-groups";

test("calls that wait go together, and a failing one costs only itself", async () => {
  const groups = [];
  const double = inGroups(async (numbers) => {
    groups.push(numbers);
    if (numbers.includes(3)) throw new Error("three");
    return numbers.map((n) => n * 2);
  });
  const results = await Promise.allSettled([1, 2, 3, 4].map(double));
  expect(results.map((result) => result.value ?? result.reason.message)).toEqual([
    2,
    4,
    "three",
    8,
  ]);
  expect(groups.slice(0, 2)).toEqual([[1], [2, 3, 4]]);
});
