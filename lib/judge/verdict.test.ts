import { expect, it } from "vitest";
import { secondsToWait } from "./call";
import { readVerdict } from "./verdict";

const BOOLEAN = { type: "boolean" };
const RANGE = { type: "range", min: 0, max: 5 };
const CATEGORY = {
  type: "category",
  categories: [
    { label: "Good", score: 1 },
    { label: "Unsure", score: null },
  ],
};

it.each([
  ['{"score": false}', BOOLEAN, 0],
  ['{"score": "True"}', BOOLEAN, 1],
  ['Of {these}:\n```json\n{"reasoning": "a } and ```", "score": 0}\n```', RANGE, 0],
  ['<think>{"score": 1}</think> My verdict: {"score": "4.5"}.', RANGE, 4.5],
  ['{"score": "good"}', CATEGORY, 1],
  ['{"score": "Unsure"}', CATEGORY, null],
])("reads %s", (reply, output, score) => {
  expect(readVerdict(reply, output)).toMatchObject({ score });
});

it.each([
  ["", RANGE],
  ["4", RANGE],
  ['{"reasoning": "Fine", "sco', RANGE],
  ['{"score": 1} {"score": 5}', RANGE],
  ...["null", '""', "[]", "true", "6", "-1", "1e999"].map((score) => [
    `{"score": ${score}}`,
    RANGE,
  ]),
  ['{"reasoning": "Fine"}', BOOLEAN],
  ['{"score": 0.5}', BOOLEAN],
  ['{"score": "Great"}', CATEGORY],
])("makes no score of %s", (reply, output) => {
  expect(Object.keys(readVerdict(reply, output))).toEqual(["error"]);
});

it("reads each spelling of Retry-After", () => {
  const waits = [
    { "retry-after": "7" },
    { "retry-after": "7", "retry-after-ms": "1500" },
    { "retry-after": "Thu, 01 Jan 1970 00:00:30 GMT" },
    { "retry-after": "soon" },
    {},
  ].map((headers) => secondsToWait(headers, 0));
  expect(waits).toEqual([7, 1.5, 30, 0, 0]);
});
