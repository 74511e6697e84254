import type { Page } from "@playwright/test";
import { preparing } from "@/lib/base/preparing";
import { expect, expectAccessible, test } from "./support/test";

const table = (page: Page) => page.getByRole("table", { name: /^(Traces|Runs)$/ });
const names = (page: Page) => table(page).getByRole("link");
const matches = (page: Page) => page.getByTestId("match-count");
const trend = (page: Page) => page.getByRole("region", { name: "Trend" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const withFilter = (url: string, filter: string) => `${url}?${new URLSearchParams({ filter })}`;

/** Fills the open filter editor, control by control, and applies it. */
async function applyFilter(page: Page, controls: Record<string, string>) {
  const editor = page.getByRole("dialog", { name: "Filter" });
  for (const [name, value] of Object.entries(controls)) {
    const control = editor.getByLabel(name, { exact: true });
    if (await control.evaluate((element) => element.matches("input, textarea"))) {
      await control.fill(value);
    } else {
      await control.click();
      await page
        .getByRole("option")
        .filter({ has: page.getByText(value, { exact: true }) })
        .click();
    }
  }
  await editor.getByRole("button", { name: "Apply" }).click();
}

async function addFilter(page: Page, controls: Record<string, string>) {
  await button(page, "Add filter").click();
  await applyFilter(page, controls);
}

test("an empty project becomes a list, and is empty again once its traces are deleted", async ({
  page,
  api,
}) => {
  const project = await api.createProject();
  await page.goto(project.url);
  await expect(page.getByText("Waiting for the first trace")).toBeVisible();
  await api.sendRuns(project, [{ name: "first" }, { name: "second" }]);
  await expect(names(page)).toHaveText(["first", "second"]);

  await page.getByLabel("Select first").check();
  await api.sendRuns(project, [{ name: "late", start_time: new Date().toISOString() }]);
  await expect(matches(page)).toHaveText("3 traces");
  await expect(names(page)).toHaveText(["first", "second"]);
  await button(page, "Show 1 new trace").click();
  await expect(names(page)).toHaveText(["late", "first", "second"]);

  await button(page, "Delete 1 trace").click();
  await button(page, "Cancel").click();
  await button(page, "Delete 1 trace").click();
  await button(page, "Delete").click();
  await expect(names(page)).toHaveText(["late", "second"]);
  await page.getByLabel("Select all shown").check();
  await button(page, "Delete 2 traces").click();
  await button(page, "Delete").click();
  await expect(page.getByText("Waiting for the first trace")).toBeVisible();
});

test("filter and sort by scores", async ({ page, api }) => {
  const project = await api.createProject();
  await api.sendRuns(project, [
    { name: "below", scores: { tone: -1, facts: 1 } },
    { name: "zero", scores: { tone: 0, facts: 0.2 } },
    { name: "unscored" },
    { name: "above", scores: { tone: 1, facts: 0.6 } },
  ]);
  await api.createComposite(project, "quality", { tone: 1, facts: 1 });
  await page.goto(project.url);
  await expect(trend(page)).toContainText("Mean 0.300 of 3 traces");

  await table(page).getByRole("button", { name: "quality" }).click();
  await expect(names(page)).toHaveText(["above", "zero", "below", "unscored"]);
  await table(page).getByRole("button", { name: "quality" }).click();
  await expect(names(page)).toHaveText(["below", "zero", "above", "unscored"]);

  await addFilter(page, { Score: "tone", Value: "0" });
  await expect(names(page)).toHaveText(["below"]);
  await button(page, "Edit filter: tone < 0").click();
  await expectAccessible(page);
  await applyFilter(page, { Comparison: "≥" });
  await expect(names(page)).toHaveText(["zero", "above"]);
  await addFilter(page, {
    Score: "facts",
    Comparison: "between",
    "Lower end": "0.5",
    "Upper end": "1",
  });
  await expect(page).toHaveURL(/facts/);
  await page.reload();
  await expect(names(page)).toHaveText(["above"]);
  await expect(matches(page)).toHaveText("1 trace");
  await expect(trend(page)).toContainText("Mean 0.800 of 1 trace");
  await expectAccessible(page);

  await button(page, "Clear").click();
  await addFilter(page, { Comparison: "has no score" });
  await expect(names(page)).toHaveText(["unscored"]);
});

test("filter by what a run is", async ({ page, api }) => {
  const project = await api.createProject();
  const [parent] = await api.sendRuns(project, [
    { name: "100% sure", tags: ["beta"] },
    { name: "100 tries", error: "Timed out", extra: { metadata: { release: "v2", seats: 3 } } },
    { name: "slow", start_time: "2026-06-01T10:00:00Z", end_time: "2026-06-01T10:00:09Z" },
  ]);
  await api.sendRuns(project, [{ name: "model", run_type: "llm", parent_run_id: parent }]);
  await page.goto(project.url);
  await expect(matches(page)).toHaveText("3 traces");
  await page.getByRole("radio", { name: "All runs" }).click();
  await expect(matches(page)).toHaveText("4 runs");

  for (const [controls, name] of [
    [{ Field: "Name", Comparison: "contains", Value: "100%" }, "100% sure"],
    [{ Field: "Status" }, "100 tries"],
    [{ Field: "Type", Value: "llm" }, "model"],
    [{ Field: "Tag", Value: "beta" }, "100% sure"],
    [{ Field: "Metadata", Key: "release", Value: "v2" }, "100 tries"],
    [{ Field: "Metadata", Key: "seats", Value: "3" }, "100 tries"],
    [{ Field: "Latency", Value: "1.5" }, "slow"],
  ] as const) {
    await addFilter(page, controls);
    await expect(names(page)).toHaveText([name]);
    await page.getByRole("button", { name: "Remove filter" }).click();
    await expect(names(page)).toHaveCount(4);
  }
});

test("a filter that no chip expresses applies, and a bad one says why", async ({ page, api }) => {
  const project = await api.createProject();
  await api.sendRuns(project, [{ name: "a" }, { name: "b" }, { name: "c" }]);
  await page.goto(withFilter(project.url, 'or(eq(nam, "a"), eq(name, "c"))'));
  await expect(page.getByRole("alert").getByText("Unknown field nam")).toBeVisible();
  await expect(table(page)).toBeHidden();

  const corrected = 'or(eq(name, "a"), eq(name, "c"))';
  await page.getByRole("button", { name: "Edit filter" }).click();
  await applyFilter(page, { "Filter text": corrected });
  await expect(button(page, `Edit filter: ${corrected}`)).toBeVisible();
  await expect(names(page)).toHaveText(["a", "c"]);
});

test("any text works as a key, and the charted score is kept in the URL", async ({ page, api }) => {
  const project = await api.createProject();
  const keys = ["__proto__", '质量 "a+b" & 50%'];
  const scored = (score: number) => Object.fromEntries(keys.map((key) => [key, score]));
  await api.sendRuns(project, [
    { name: "low", scores: scored(-2) },
    { name: "high", scores: scored(4) },
  ]);
  await page.goto(project.url);
  for (const key of keys) await addFilter(page, { Score: key, Value: "-1.5" });
  await page.getByLabel("Charted score").click();
  await page.getByRole("option", { name: "Number of traces" }).click();
  await expect(page).toHaveURL(/chart=/);
  await page.reload();
  await expect(names(page)).toHaveText(["low"]);
  await expect(button(page, `Edit filter: ${keys[1]} < -1.5`)).toBeVisible();
  await expect(page.getByRole("table", { name: "Number of traces by hour" })).toBeAttached();
});

test("paging neither skips nor repeats while runs arrive", async ({ page, api }) => {
  const project = await api.createProject();
  const batch = (name: string, length: number, start_time: string) =>
    api.sendRuns(
      project,
      Array.from({ length }, (_, index) => ({ name: `${name} ${index}`, start_time })),
    );
  await batch("old", 110, "2026-06-01T10:00:00Z");
  await page.goto(project.url);
  await expect(names(page)).toHaveCount(50);
  await batch("new", 7, "2026-06-02T10:00:00Z");
  await expect(names(page).first()).toContainText("new");
  await button(page, "Load more").click();
  await expect(names(page)).toHaveCount(100);
  await batch("newer", 5, "2026-06-03T10:00:00Z");
  await button(page, "Show 5 new traces").click();
  await expect(names(page).first()).toContainText("newer");
  await button(page, "Load more").click();
  await expect(names(page)).toHaveCount(122);
  expect(new Set(await names(page).allTextContents()).size).toBe(122);
});

test("step through traces, with the composite in sight among 50 scores", async ({ page, api }) => {
  const project = await api.createProject("wide");
  const scores = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`key ${index}`, 1]));
  const ids = await api.sendRuns(project, [{ name: "first", scores }, { name: "second" }]);
  await api.createComposite(project, "quality", scores);
  await page.goto(project.url);
  await expect(page.getByRole("columnheader", { name: "quality" })).toBeInViewport({ ratio: 1 });

  await names(page).first().click();
  await expect(page).toHaveURL(new RegExp(`run=${ids[0]}`));
  await page.getByRole("dialog").getByRole("button", { name: "Next" }).click();
  await expect(page).toHaveURL(new RegExp(`run=${ids[1]}`));
  await page.keyboard.press("Escape");
  await expect(page).not.toHaveURL(/run=/);
});

test.describe("in Los Angeles", () => {
  test.use({ timezoneId: "America/Los_Angeles" });

  test("the chart keeps local days and gaps, and leads to a day's traces", async ({
    page,
    api,
  }) => {
    const project = await api.createProject();
    await api.sendRuns(project, [
      { name: "evening", start_time: "2026-06-28T02:00:00Z", scores: { tone: 1 } },
      { name: "noon", start_time: "2026-06-29T19:00:00Z", scores: { tone: 0 } },
      { name: "one", start_time: "2026-06-29T20:00:00Z", scores: { tone: 0 } },
    ]);
    await page.goto(`${project.url}?bucket=day`);
    await expect(trend(page)).toContainText("Mean 0.333 of 3 traces");
    await expect(trend(page).locator("tbody :is(th, td)")).toHaveText([
      ...["Sat, Jun 27, 2026", "1.000", "1"],
      ...["Sun, Jun 28, 2026", "No score", "0"],
      ...["Mon, Jun 29, 2026", "0.000", "2"],
    ]);
    const dots = trend(page).getByRole("figure").locator("circle");
    // The chart draws its dots anew at times, and a forced action does not wait for that.
    const hoverFirst = () => expect(() => dots.first().hover({ force: true })).toPass();
    await expect(dots).toHaveCount(2);

    await hoverFirst();
    await page.mouse.down();
    await trend(page).getByRole("slider").hover();
    await page.mouse.up();
    await expect(page.getByRole("button", { name: "Time range: Jun 27 – Jun 28" })).toBeVisible();
    await page.goBack();
    await expect(dots).toHaveCount(2);

    await hoverFirst();
    await expect(page.getByTestId("plot-tooltip")).toContainText(/1\.000\s*1 trace/);
    await page.mouse.down();
    await page.mouse.up();
    await expect(names(page)).toHaveText(["evening"]);
    await page.goBack();
    await page.mouse.move(0, 0);
    await expect(dots).toHaveCount(2);
    const plot = trend(page).getByRole("slider");
    await plot.press("Home");
    await plot.press("ArrowRight");
    await plot.press("ArrowRight");
    await expect(page.getByTestId("plot-tooltip")).toContainText("Jun 29");
    await page.keyboard.press("Enter");
    await expect(names(page)).toHaveText(["one", "noon"]);

    await page.getByRole("button", { name: "Time range: Jun 29" }).click();
    await page.getByLabel("From").fill("2026-06-29T12:30");
    await button(page, "Apply").click();
    await expect(names(page)).toHaveText(["one"]);
    await page.getByRole("button", { name: "Time range" }).click();
    await button(page, "Last hour").click();
    await button(page, "Show all time").click();
    await expect(matches(page)).toHaveText("3 traces");
  });
});

test("while the server prepares its figures, a page shows the progress and then fills itself", async ({
  page,
  api,
  expectedErrors,
}) => {
  expectedErrors.push(/503/);
  const project = await api.createProject();
  await api.sendRuns(project, [{ scores: { a: 1 } }]);
  let isPreparing = true;
  await page.route("**/series?*", (route) =>
    isPreparing
      ? route.fulfill({ status: 503, json: { detail: preparing(0.42).message } })
      : route.continue(),
  );
  await page.goto(project.url);
  const progress = page.getByRole("progressbar", { name: "Prepared" });
  await expect(progress).toHaveAttribute("aria-valuenow", "42");
  await expect(names(page)).toHaveText(["run 1"]);
  await expectAccessible(page);
  isPreparing = false;
  await expect(matches(page)).toHaveText("1 trace");
  await expect(progress).toBeHidden();
});
