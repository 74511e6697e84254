import { expect, test } from "vitest";
import { roundTicks } from "./round-ticks";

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
  expect(roundTicks(means)).toEqual(ticks);
});
