import { launch } from "./support/launch";
import { gateRelease } from "./support/release-gate";
import { expect, expectAccessible, test } from "./support/test";

const isPrompt = (name: string) => `and(eq(metadata_key, "prompt"), eq(metadata_value, "${name}"))`;

test("a split chart leads to a verdict, its figures to their runs, and check agrees", async ({
  page,
  api,
  baseURL,
}) => {
  const project = await api.createProject();
  const runs = Array.from({ length: 24 }, (_, n) => ({
    extra: { metadata: { prompt: n % 2 ? "v2" : "v1" } },
    scores: { accuracy: (n % 2 ? 0.5 : 0.9) + (n % 3) / 100, tone: 0.8 },
    ...(n === 1 && { error: "timeout" }),
  }));
  await api.sendRuns(project, runs);
  await api.createComposite(project, "quality", { accuracy: 1, tone: 1 });

  await page.goto(`${project.url}/dashboard?split=metadata.prompt`);
  await page
    .getByRole("article", { name: /quality/ })
    .getByRole("link", { name: "Compare" })
    .first()
    .click();
  const verdict = page.getByRole("region", { name: "Verdict" });
  await expect(verdict).toContainText("B is worse");
  await expect(verdict).toContainText(/0\.200 lower.*Most of it comes from accuracy/);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Swap A and B" }).click();
  await expect(verdict).toContainText("B is better");
  await page.reload();
  await page
    .getByRole("row", { name: /^Errors/ })
    .getByRole("link", { name: "8.3%" })
    .click();
  await expect(
    page.getByRole("table", { name: "Traces", exact: true }).getByRole("row"),
  ).toHaveCount(2);

  const check = (...flags: string[]) =>
    launch(["check", "--url", baseURL, "--project", project.name, "--key", "quality", ...flags])
      .exited;
  const failed = await check("--filter", isPrompt("v2"), "--baseline-filter", isPrompt("v1"));
  expect(failed).toMatchObject({ code: 1, stdout: expect.stringContaining("Failed: quality") });
  await page.goto(failed.stdout.trim().split("\n").at(-1));
  await expect(verdict).toContainText("B is worse");
  const passed = await check("--min", "0.7", "--format", "json");
  expect([passed.code, JSON.parse(passed.stdout).outcome]).toEqual([0, "pass"]);
  for (const flags of [["--min", ""], ["--mni", "1"], [], ["--min", "0", "--url", "nowhere"]])
    expect(await check(...flags), flags.join()).toMatchObject({ code: 2, stdout: "" });
});

const EXPERIMENTS = `
import { Client } from "langsmith";
import { evaluate } from "langsmith/evaluation";

const client = new Client();
const names = [];
for (const refusal of [null, "Sorry, not refunds."]) {
  const app = ({ question }) => ({ answer: (question.startsWith("Refund") && refusal) || "Done." });
  const results = await evaluate(app, { client, data: process.env.DATASET, numRepetitions: 2 });
  names.push(results.experimentName);
}
await client.awaitPendingTraceBatches();
console.log(JSON.stringify(names));
`;

test("bad traces become a dataset, whose experiments show a regression and gate CI", ({
  page,
  api,
  baseURL,
}) => gateRelease({ page, api, baseURL }, "js", EXPERIMENTS));
