import { expect, test } from "vitest";
import { formulaText } from "./formula";

test("an average divides by the total weight, without float noise", () => {
  const parts = [
    { key: "a", weight: 0.1 },
    { key: "b", weight: 0.2 },
  ];
  expect(formulaText({ aggregation: "avg", parts })).toBe("(0.1 × a + 0.2 × b) / 0.3");
});

test("an average whose weights add up to 1 shows no division", () => {
  const parts = [0.7, 0.2, 0.1].map((weight, index) => ({ key: "abc"[index], weight }));
  expect(formulaText({ aggregation: "avg", parts })).toBe("0.7 × a + 0.2 × b + 0.1 × c");
});

test("a sum subtracts negative weights", () => {
  const parts = [
    { key: "a", weight: -1 },
    { key: "b", weight: -2 },
    { key: "c", weight: 0 },
  ];
  expect(formulaText({ aggregation: "sum", parts })).toBe("−1 × a − 2 × b + 0 × c");
});

test.each([
  [{ min: 1, max: 5 }, "2 × (a − 1) / 4"],
  [{ min: -1, max: 1 }, "2 × (a + 1) / 2"],
  [{ min: 0, max: 10 }, "2 × a / 10"],
  [{ min: 1, max: 5, lowerIsBetter: true }, "2 × (5 − a) / 4"],
  [{ lowerIsBetter: true }, "2 × (1 − a)"],
])("a part with %j reads %s", (scaling, text) => {
  expect(formulaText({ aggregation: "sum", parts: [{ key: "a", weight: 2, ...scaling }] })).toBe(
    text,
  );
});
