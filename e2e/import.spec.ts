import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { launch, temporaryFolder } from "./support/launch";
import { expect, expectAccessible, test } from "./support/test";

const CSV = `Spring review
Date;Question;Answer;Tone;Batch
01/02/2026;Hello;"Hi; welcome";0,5;7
03/02/2026;Price?;Ten;0;7
04/02/2026;Too;many;1;7;cells
`;

const choose = (page: Page, name: string, text: string) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

async function select(page: Page, control: string, option: string) {
  await page.getByRole("combobox", { name: control }).click();
  await page.getByRole("option", { name: option }).click();
}

for (const colorScheme of ["light", "dark"] as const) {
  test(`previews a file, takes corrections and imports it, in the ${colorScheme} theme`, async ({
    page,
  }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width: 1024, height: 768 });
    await page.goto("/projects");
    await page.getByRole("button", { name: "Import", exact: true }).click();
    await expect(page.getByText("Drop a file here")).toBeVisible();
    await expectAccessible(page);
    await choose(page, `review ${randomUUID()}.csv`, CSV);

    const submit = page.getByRole("button", { name: "Import 2 rows" });
    await expect(page.getByText('Line 3, column "Date": "01/02/2026" could be')).toBeVisible();
    await expect(submit).toBeDisabled();
    await expectAccessible(page);
    await select(page, "Dates", "Day first");
    await expect(page.getByText("Feb 1, 2026, 00:00")).toBeVisible();
    await select(page, "Read Batch as", "Metadata");
    await submit.click();

    await expect(page.getByText("Added 2 traces and 2 feedback records.")).toBeVisible();
    await expect(page.getByRole("table", { name: "Not stored" })).toContainText("It has 6 cells");
    await expectAccessible(page);
    await page.getByRole("link", { name: "View traces" }).click();
    await expect(page.getByRole("region", { name: "Trend" })).toContainText(
      "Mean 0.250 of 2 traces",
    );
  });
}

test("fills an empty project, and adds nothing the second time", async ({ page, api }) => {
  const project = await api.createProject();
  await page.goto(project.url);
  await page.getByRole("button", { name: "Import a file" }).click();
  for (const outcome of ["Added 1 trace and", "Added nothing. The project already had 1 run"]) {
    await choose(page, "rows.jsonl", '{"input": "Hello", "scores": {"tone": 1}}');
    await page.getByRole("button", { name: "Import 1 row" }).click();
    await expect(page.getByText(outcome)).toBeVisible();
    await page.getByRole("button", { name: "Import another file" }).click();
  }
  await page.keyboard.press("Escape");
  await expect(page.getByTestId("match-count")).toHaveText("1 trace");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`undoes and redoes an import, in the ${colorScheme} theme`, async ({
    page,
    api,
    request,
  }) => {
    await page.emulateMedia({ colorScheme });
    const project = await api.createProject();
    await page.goto(`${project.url}?import=true`);
    await choose(
      page,
      "zips.csv",
      "question,answer,rating,zip\nQ one,A one,4,94103\nQ two,A two,5,10001\n",
    );
    await expect(page.getByRole("button", { name: "Import 2 rows" })).toBeEnabled();
    await page.getByRole("button", { name: "Import 2 rows" }).evaluate((start: HTMLElement) => {
      start.click();
      start.click();
    });
    await page.getByRole("button", { name: "Undo", exact: true }).click();
    await expect(page.getByText("This removes 2 traces and 4 feedback records.")).toBeVisible();
    await page.getByRole("button", { name: "Undo import" }).click();
    await select(page, "Read zip as", "Metadata");
    await page.getByRole("button", { name: "Import 2 rows" }).click();
    await expect(page.getByText("Added 2 traces and 2 feedback records.")).toBeVisible();

    const { runs } = await api.post("/runs/query", { session: [project.id] });
    await api.sendFeedback(runs[0].id, "thumbs", 1);
    await page.getByRole("button", { name: "Import another file" }).click();
    await expect(page.getByRole("table", { name: "Earlier imports" })).toContainText("zips.csv");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Undo zips.csv" }).click();
    await page.getByRole("button", { name: "Undo import" }).click();
    await expect(page.getByText("added to 1 run since")).toBeVisible();
    await page.getByRole("button", { name: "Undo anyway" }).click();
    await expect(page.getByText("Earlier imports")).toBeHidden();
    expect(await (await request.get(`/api/v1/imports?project_id=${project.id}`)).json()).toEqual(
      [],
    );
    expect((await api.post("/runs/query", { session: [project.id] })).runs).toEqual([]);
  });
}

test.describe("in another time zone", () => {
  test.use({ timezoneId: "America/Los_Angeles" });

  test("previews times as they are read, takes a row named sum, and asks about a former name", async ({
    page,
    api,
    request,
  }) => {
    const project = await api.createProject();
    const name = randomUUID();
    await request.patch(`/api/v1/sessions/${project.id}`, { data: { name } });
    await page.goto("/projects?import=true");
    await choose(
      page,
      `${project.name}.csv`,
      "input,output,time\nproduct,6,2026-03-02 09:00\nsum,,2026-03-02 10:00\n",
    );
    const columns = page.getByRole("table", { name: "Columns" });
    await expect(columns).toContainText(/times in UTC.*Mar 2, 2026, 09:00/);
    await select(page, "Rows of totals", "Import as data");
    await page.getByRole("button", { name: "Import 2 rows" }).click();
    await expect(page.getByText(`is the former name of "${name}"`)).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("button", { name: "Import into the renamed project" }).click();
    await expect(page.getByText(`Imported into ${name}`)).toBeVisible();
  });
});

test("a tab on a deleted project makes no new one", async ({
  page,
  api,
  request,
  expectedErrors,
}) => {
  expectedErrors.push(/404/);
  const project = await api.createProject();
  await page.goto(`${project.url}?import=true`);
  await choose(page, "rows.csv", "input,tone\nHello,1\n");
  // The project goes while the file is on its way, so the tab cannot have noticed.
  await page.route("**/api/v1/import?*", async (route) => {
    await request.delete(`/api/v1/sessions/${project.id}`);
    await route.continue();
  });
  await page.getByRole("button", { name: "Import 1 row" }).click();
  await expect(page.getByText(/project was deleted/).first()).toBeVisible();
  const found = await request.get("/api/v1/sessions", { params: { name: project.name } });
  expect(await found.json()).toEqual([]);
});

test("the route counts what it stored and lists what it did not", async ({ request }) => {
  const path = `/api/v1/import?project=${randomUUID()}&format=csv`;
  const doubtful = await request.post(path, { data: CSV });
  expect(doubtful.status()).toBe(422);
  expect((await doubtful.json()).detail).toContain("Set dates to dmy or mdy.");
  const settled = await request.post(`${path}&dates=dmy&column=Batch=skip`, { data: CSV });
  expect(await settled.json()).toMatchObject({
    stored: { traces: 2, feedback: 2 },
    refused: [{ line: 5 }],
  });
});

test("the command imports through the server, and says when there is none", async ({ baseURL }) => {
  const file = join(temporaryFolder(), `${randomUUID()}.csv`);
  writeFileSync(file, CSV.replace(";cells", ""));
  const run = (url, ...flags) => launch(["import", file, "--url", url, ...flags]).exited;
  expect(await run(baseURL)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("Set --dates to"),
  });
  const imported = await run(baseURL, "--dates", "dmy", "--column", "Batch=metadata");
  expect(imported).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Added 3 traces and 3 feedback records."),
    stderr: expect.stringContaining("Storing 100%"),
  });

  const [, id] = /undo-import (\S+)/.exec(imported.stdout);
  const command = (...args) => launch([...args, "--url", baseURL]).exited;
  expect((await command("imports")).stdout).toContain(id);
  expect(await command("undo-import", id)).toMatchObject({
    code: 0,
    stdout: "Removed 3 traces and 3 feedback records.\n",
  });
  expect(await command("undo-import", id)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not found"),
  });

  const silent = createServer((socket) => socket.resetAndDestroy());
  await new Promise<void>((listening) => silent.listen(0, "127.0.0.1", listening));
  const { code, stderr } = await run(`http://127.0.0.1:${silent.address().port}`);
  silent.close();
  expect([code, stderr]).toEqual([1, expect.stringContaining("No Steelyard answers at")]);
});
