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
  expect(await run(baseURL, "--dates", "dmy", "--column", "Batch=metadata")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("Added 3 traces and 3 feedback records."),
    stderr: expect.stringContaining("Storing 100%"),
  });

  const silent = createServer((socket) => socket.resetAndDestroy());
  await new Promise<void>((listening) => silent.listen(0, "127.0.0.1", listening));
  const { code, stderr } = await run(`http://127.0.0.1:${silent.address().port}`);
  silent.close();
  expect([code, stderr]).toEqual([1, expect.stringContaining("No Steelyard answers at")]);
});
