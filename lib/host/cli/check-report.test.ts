import { expect, test } from "vitest";
import { printReport } from "./check-report";

const REPORT = {
  ...{
    outcome: "fail",
    reason: null,
    began: "",
    waiting: 0,
    better: "higher",
    path: "/projects/1",
  },
  project: { id: "1", name: "bot\n::error::\x1b[2J" },
  key: "`<img src=x>` @team | [a](b)",
  tests: [
    { test: "min", outcome: "fail", value: 0.799_96, limit: 0.8, count: 1200 },
    {
      test: "baseline",
      outcome: "pass",
      value: -0.012_34,
      low: -0.03,
      high: 0.005,
      limit: 0,
      count: 1,
    },
    { test: "coverage", outcome: "pass", value: 0.955, limit: 0.9, count: 1257 },
  ],
};

test("the table shows a near miss as one, and a name cannot steer the terminal", () => {
  expect(printReport(REPORT, "http://localhost:1", "table").split("\n")).toEqual([
    "Failed: `<img src=x>` @team | [a](b) in bot ::error:: [2J",
    "",
    "Test                  Value                           Needs          Over          Result",
    "Mean                  0.79996                         at least 0.8   1,200 scores  Failed",
    "Change from baseline  -0.0123 (95%: -0.03 to +0.005)  no clear fall  1 score       Passed",
    "Coverage              95.5%                           at least 90%   1,257 traces  Passed",
    "",
    "http://localhost:1/projects/1",
  ]);
});

test("in Markdown, a name stays inside its code span", () => {
  const [title, , head] = printReport(REPORT, "http://localhost:1", "markdown").split("\n");
  expect(title).toBe("**Failed:** `` `<img src=x>` @team | [a](b) `` in ` bot ::error:: [2J `");
  expect(head).toBe("| Test | Value | Needs | Over | Result |");
});
