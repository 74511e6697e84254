import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { experimentsOn, linksIn } from "../support/experiments";
import { expect, test } from "../support/test";
import { NEEDS_PYTHON, PYTHON, terminalAt } from "./run";

test.skip(!PYTHON, NEEDS_PYTHON);

const EXPORTS = "export LANGSMITH_API_KEY=test LANGSMITH_TRACING=true";

test("evaluate and aevaluate run on a dataset, and their links open it", async ({
  baseURL,
  page,
}) => {
  const code = readFileSync("e2e/python/experiments.py", "utf8");
  const { stdout, stderr } = await terminalAt(baseURL)("python", code, EXPORTS);
  expect(stderr).toBe("");

  await page.goto(linksIn(stdout)[1]);
  const facts = page.getByRole("region", { name: "Experiment" });
  await expect(facts).toContainText(/ran on version 1 of .* now at version 4/);
  await expect(facts).toContainText(/accuracy\s*0.667/);
  const { dataset, example } = JSON.parse(stdout.trim().split("\n").at(-1));
  await page.goto(dataset);
  await expect(page).toHaveURL(/\d\/datasets\/[\w-]+$/);
  await page.goto(example);
  await expect(page).toHaveURL(new RegExp(`example=${example.slice(-36)}`));
});

test("the pytest plugin makes a dataset of its tests, and an experiment of each run", async ({
  baseURL,
}) => {
  const suite = crypto.randomUUID();
  for (const reference of ["Oslo", "Lima"]) {
    const command = `LANGSMITH_TEST_SUITE=${suite} REFERENCE=${reference} "$PYTHON" -B -m pytest -q -p no:cacheprovider ${resolve("e2e/python/test_suite.py")}`;
    expect((await terminalAt(baseURL)("sh", command, EXPORTS)).stderr).toBe("");
  }
  const means = { pass: 1, short: 1 };
  expect(await experimentsOn(baseURL, suite)).toEqual([
    { means, references: ["Oslo", "Oslo"] },
    { means, references: ["Lima", "Lima"] },
  ]);
});
