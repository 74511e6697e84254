import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/test";

const names = (page: Page) => page.getByRole("table", { name: "Traces" }).getByRole("link");
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });

async function choose(page: Page, control: string, option: string) {
  await page.getByRole("combobox", { name: control }).click();
  await page.getByRole("option", { name: option, exact: true }).click();
}

test("searches text, and keeps the search in the URL", async ({ page, api }) => {
  const project = await api.createProject();
  await api.sendRuns(project, [
    { name: "refund", inputs: { question: "我想退款" } },
    { name: "hours", outputs: { answer: "The CAFÉ opens at nine." } },
  ]);
  await page.goto(project.url);
  await expect(names(page)).toHaveCount(2);
  const search = page.getByRole("searchbox");
  await search.fill("退款");
  await expect(names(page)).toHaveText(["refund"]);
  await search.fill("café");
  await search.press("Enter");
  await expect(names(page)).toHaveText(["hours"]);
  await expect(page.getByTestId("match-count")).toHaveText("1 trace");
  await page.reload();
  await expect(search).toHaveValue("café");
  await expect(names(page)).toHaveText(["hours"]);
  await button(page, "Clear search").click();
  await expect(names(page)).toHaveCount(2);
  await page.goBack();
  await expect(search).toHaveValue("café");
});

test("a long search says how far it has got, and can be stopped", async ({ page, api }) => {
  const project = await api.createProject();
  await api.sendRuns(project, [{ name: "needle" }]);
  let exhausted = false;
  // No test data is large enough for the server to cut a search short, so its reply is.
  await page.route("**/runs?*filter=*", async (route) => {
    const url = route
      .request()
      .url()
      .replace(/&cursor=[^&]*/, "");
    const json = await (await route.fetch({ url })).json();
    const searched = { runs: 1000, to: "2026-01-02T03:04:05Z" };
    await route.fulfill({ json: exhausted ? json : { ...json, runs: [], next: "more", searched } });
  });
  await page.goto(`${project.url}?filter=search("needle")`);
  await expect(page.getByText(/Searched ([3-9]|\d\d+),000 traces, as far as Jan 2/)).toBeVisible();
  await button(page, "Stop").click();
  await expect(page.getByText("The chart follows once the search")).toBeVisible();
  await expect(page.getByTestId("match-count")).toBeEmpty();
  await expectAccessible(page);
  exhausted = true;
  await button(page, "Keep searching").click();
  await expect(names(page)).toHaveText(["needle"]);
  await expect(page.getByText(/Searched/)).toBeHidden();
  await expect(page.getByTestId("match-count")).toHaveText("1 trace");
});

for (const colorScheme of ["light", "dark"] as const) {
  test(`filters by any run of a trace, and as text, in the ${colorScheme} theme`, async ({
    page,
    api,
  }) => {
    await page.emulateMedia({ colorScheme });
    const project = await api.createProject();
    const root = randomUUID();
    await api.sendRuns(project, [
      { id: root, name: "with a failed tool" },
      { name: "tool", parent_run_id: root, error: "Timed out" },
      { name: "sound" },
    ]);
    await page.goto(project.url);
    await expect(names(page)).toHaveCount(2);
    await button(page, "Add filter").click();
    await choose(page, "Field", "Error");
    await page.getByLabel("Value", { exact: true }).fill("timed");
    await choose(page, "Applies to", "Any run of its trace");
    await button(page, "Apply").click();
    await expect(names(page)).toHaveText(["with a failed tool"]);
    await expect(button(page, "Edit filter: Any run: Error contains timed")).toBeVisible();

    await button(page, "Edit as text").click();
    const text = page.getByRole("textbox", { name: "Filter text" });
    await expect(text).toHaveValue('tree_filter(like(error, "%timed%"))');
    await text.fill('eq(nmae, "sound")');
    await button(page, "Apply").click();
    await expect(page.getByText("At character 4: Unknown field nmae.")).toBeVisible();
    await expectAccessible(page);
    // The faulty word is selected, so typing replaces it.
    await page.keyboard.type("name");
    await button(page, "Apply").click();
    await expect(names(page)).toHaveText(["sound"]);
  });
}
