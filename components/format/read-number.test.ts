import { expect, test } from "vitest";
import { readNumber, readOptionalNumber } from "./read-number";

test("only decimals are numbers, and blank is never 0", () => {
  expect([" 0 ", "-.5", "2.", "1e-7"].map(readNumber)).toEqual([0, -0.5, 2, 1e-7]);
  for (const text of ["", " ", "-", "0x10", "1,5", "Infinity"]) expect(readNumber(text)).toBeNaN();
  expect([" ", "0", "x"].map(readOptionalNumber)).toEqual([undefined, 0, Number.NaN]);
});
