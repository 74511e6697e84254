import { randomUUID } from "node:crypto";
import { terminalAt } from "../python/run";
import { launch } from "./launch";
import { expect, expectAccessible } from "./test";

const SCORER = `function perform_eval(run) {
  const { answer } = run.outputs;
  return { answered: Number(!answer.startsWith("Sorry")), brief: Number(answer.length < 40) };
}`;

/**
 * From bad production traces to a gate. `program` runs two experiments on $DATASET through a real SDK, and prints
 * their names as its last line: one that answers every question, then one that gives up on refunds.
 */
export async function gateRelease({ page, api, baseURL }, language: string, program: string) {
  const project = await api.createProject("production");
  await api.post("/evaluators", {
    session_id: project.id,
    name: "checks",
    type: "code",
    code: SCORER,
  });
  await api.createComposite(project, "quality", { answered: 3, brief: 1 });
  const traces = Array.from({ length: 20 }, (_, n) => ({
    inputs: { question: `${n < 8 ? "Refund" : "Track"} order ${n}` },
    outputs: { answer: n < 12 ? "Sorry, I cannot help." : "It is on its way." },
  }));
  await api.sendRuns(project, traces);
  const check = (...flags: string[]) =>
    launch(["check", "--url", baseURL, "--key", "quality", ...flags]).exited;
  expect((await check("--project", project.name, "--min", "0.8")).code).toBe(1);

  const name = `regressions ${randomUUID()}`;
  const dataset = await api.post("/datasets", { name, borrows_from: project.id });
  const isBad = 'and(eq(feedback_key, "quality"), lt(feedback_score, 0.5))';
  await page.goto(`${project.url}?${new URLSearchParams({ filter: isBad })}`);
  await expect(
    page.getByRole("table", { name: "Traces", exact: true }).getByRole("row"),
  ).toHaveCount(13);
  await page.getByRole("button", { name: "Add to dataset" }).click();
  await page.getByRole("dialog").getByRole("combobox", { name: "Dataset" }).click();
  await page.getByRole("option", { name }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.getByText(`Added 12 examples to ${name}`)).toBeVisible();

  const exports = `export LANGSMITH_API_KEY=test DATASET="${name}"`;
  const { stdout } = await terminalAt(baseURL)(language, program, exports);
  const [good, bad] = JSON.parse(stdout.trim().split("\n").at(-1));

  const failed = await check("--experiment", bad, "--baseline", good);
  expect(failed).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Change from baseline +-0.5 /),
  });
  expect((await check("--experiment", good, "--baseline", bad, "--min", "0.8")).code).toBe(0);

  await page.goto(`/datasets/${dataset.id}`);
  for (const name of [good, bad])
    await page.getByRole("checkbox", { name: `Select ${name}` }).click();
  await page.getByRole("link", { name: /^Compare/ }).click();
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    /B is worse.*0\.500 lower.*from answered.*12 examples/,
  );
  const worst = page.getByRole("table", { name: "Examples" }).getByRole("row").nth(1);
  await expect(worst).toContainText(/Refund order.*Done.*1\.000.*Sorry.*0\.250.*Worse/);
  await expectAccessible(page);
  await worst.getByRole("button").click();
  await expect(page.getByRole("region", { name: "Output of B" })).toContainText(
    "Sorry, not refunds.",
  );
  await page.goto(failed.stdout.trim().split("\n").at(-1));
  await expect(page.getByRole("radio", { name: "Worse (8)" })).toBeVisible();
}
