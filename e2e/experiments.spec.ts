import { randomUUID } from "node:crypto";
import { evaluate } from "langsmith/evaluation";
import { terminalAt } from "./python/run";
import { experimentsOn, linksIn } from "./support/experiments";
import { collect, sdkClient } from "./support/sdk";
import { expect, expectAccessible, test } from "./support/test";

const CAPITALS = { Norway: "Oslo", Peru: "Lima" };

async function capitals(client) {
  const dataset = await client.createDataset(`capitals ${randomUUID()}`);
  const examples = await client.createExamples(
    Object.entries(CAPITALS).map(([country, answer]) => ({
      dataset_id: dataset.id,
      inputs: { country },
      reference_outputs: { answer },
      metadata: { country },
    })),
  );
  return { ...dataset, examples };
}

test("the SDK edits, splits, filters and tags examples", async ({ baseURL }) => {
  const client = sdkClient(baseURL, { prefix: "" });
  const { id: datasetId, examples } = await capitals(client);
  const [norway, peru] = examples.map(({ id }) => id);
  const listed = async (query) =>
    (await collect(client.listExamples({ datasetId, ...query }))).map((it) => it.outputs.answer);

  await client.updateDatasetTag({ datasetId, asOf: examples[0].modified_at, tag: "first" });
  await client.updateExample({ id: norway, outputs: { answer: "Bergen" } });
  await client.updateDatasetSplits({ datasetId, splitName: "south", exampleIds: [peru] });
  expect(await listed({ splits: ["south"] })).toEqual(["Lima"]);
  expect(await listed({ filter: `has(metadata, '{"country": "Norway"}')` })).toEqual(["Bergen"]);
  await expect(listed({ filter: 'eq(name, "a")' })).rejects.toThrow(/filtered by has/);
  await client.deleteExamples([peru]);
  expect(await listed({})).toEqual(["Bergen"]);
  expect(await listed({ asOf: "first" })).toEqual(["Oslo", "Lima"]);
  await client.deleteExamples([peru], { hardDelete: true });
  expect(await listed({ asOf: "first" })).toEqual(["Oslo"]);
  expect(await client.updateDataset({ datasetId, description: "Cities" })).toMatchObject({
    description: "Cities",
    example_count: 1,
  });

  const upload = (text) =>
    client.uploadCsv({
      csvFile: new Blob([text]),
      fileName: `${datasetId}.csv`,
      inputKeys: ["q"],
      outputKeys: ["a"],
    });
  await expect(upload("q,a\n1,2,3")).rejects.toThrow(/Line 2/);
  expect(await upload("q,a\n1,2\n")).toMatchObject({ example_count: 1 });
});

test("an experiment is scored by its dataset's definitions, and shows its reference answers", async ({
  baseURL,
  page,
  request,
}) => {
  const client = sdkClient(baseURL);
  const dataset = await capitals(client);
  const results = await evaluate(() => ({ answer: "Oslo" }), {
    client,
    data: dataset.name,
    numRepetitions: 2,
    evaluators: [({ outputs }) => ({ key: "short", score: outputs.answer.length < 9 })],
    summaryEvaluators: [({ runs }) => ({ key: "tried", score: runs.length })],
  });
  const { id } = await client.readProject({ projectName: results.experimentName });
  await client.updateExample({ id: dataset.examples[1].id, outputs: { answer: "Cusco" } });
  const onPeru = await collect(
    client.listRuns({ projectId: id, referenceExampleId: dataset.examples[1].id }),
  );
  expect(onPeru).toHaveLength(2);

  await page.goto(
    `${await client.getDatasetUrl({ datasetId: dataset.id })}/compare?selectedSessions=${id}`,
  );
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(results.experimentName);
  await expect(page.getByRole("navigation", { name: "Breadcrumb" })).toContainText(dataset.name);
  await expect(page.getByRole("region", { name: "Experiment" })).toContainText(/tried\s*4/);
  await expect(
    page.getByRole("navigation", { name: "Main" }).locator("[aria-current]"),
  ).toHaveAccessibleName("Datasets");
  await page.goto(`/projects/${id}?run=${onPeru[0].id}`);
  await expect(page.getByRole("region", { name: "Reference answer" })).toContainText("Lima");

  // The dataset's page of definitions opens on its newest experiment.
  await page.goto(`/projects/${dataset.id}/evaluators`);
  await expect(page.getByText("These belong to the dataset")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Add Evaluator" }).click();
  await page.getByRole("button", { name: /Exact match/ }).click();
  await page.getByRole("button", { name: "Create", exact: true }).click();
  await page.getByRole("button", { name: "Start backfill" }).click();
  const parts = ["exact_match", "short"].map((key) => ({ key, weight: 1 }));
  const data = { dataset_id: dataset.id, name: "quality", aggregation: "average", parts };
  const made = await (await request.post("/api/v1/composites", { data })).json();
  expect(made).toMatchObject({ dataset_id: dataset.id, session_id: null });
  const formulas = await request.get(`/api/v1/feedback/formulas?dataset_id=${dataset.id}`);
  expect(await formulas.json()).toMatchObject([{ id: made.id }]);
  await expect
    .poll(() => experimentsOn(baseURL, dataset.name))
    .toEqual([
      { means: { exact_match: 0.5, short: 1, quality: 0.75 }, references: ["Oslo", "Lima"] },
    ]);
  await page.goto(`/projects/${id}/composites/${made.id}`);
  await expect(page.getByText("0.750").first()).toBeVisible();

  const tracing = await (await request.get("/api/ui/projects")).text();
  expect(tracing).not.toMatch(new RegExp(`${id}|${dataset.id}`));
  await client.deleteDataset({ datasetId: dataset.id });
  await expect(client.readProject({ projectId: id })).rejects.toThrow(/not found/);
});

const SUITE = `
import * as ls from "langsmith/vitest";

ls.describe(process.env.SUITE, () => {
  const example = { id: process.env.SUITE, inputs: { country: "Norway" }, referenceOutputs: { answer: process.env.REFERENCE } };
  ls.test("capital", example, async () => {
    ls.logOutputs({ answer: "Oslo" });
    ls.logFeedback({ key: "short", score: 1 });
  });
});`;

test("the Vitest integration makes a dataset of its tests, and an experiment of each run", async ({
  baseURL,
}) => {
  const suite = randomUUID();
  for (const reference of ["Oslo", "Lima"]) {
    const { stdout } = await terminalAt(baseURL)(
      "sh",
      `cat > capital.test.mjs <<'END'${SUITE}\nEND\nnode node_modules/vitest/vitest.mjs run --no-cache`,
      `export LANGSMITH_API_KEY=test LANGSMITH_TRACING=true SUITE=${suite} REFERENCE=${reference}`,
    );
    expect(linksIn(stdout)).toHaveLength(1);
  }
  const means = { pass: 1, short: 1 };
  expect(await experimentsOn(baseURL, suite)).toEqual([
    { means, references: ["Oslo"] },
    { means, references: ["Lima"] },
  ]);
});
