import type { Locator, Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/test";

const RANGE = "range=2026-10-31T07:00:00Z..2026-11-04T08:00:00Z";
const run = (start_time, model, a) => ({
  start_time,
  extra: { metadata: { model } },
  scores: { a },
});
// In Los Angeles: one run on 31 October, three on the 25-hour 1 November, none, and then one.
const RUNS = [
  run("2026-11-01T02:00:00Z", "big", 1),
  run("2026-11-01T07:30:00Z", "big", 0.9),
  run("2026-11-01T20:00:00Z", "small", 0.2),
  run("2026-11-02T07:30:00Z", "small", 0),
  run("2026-11-03T20:00:00Z", undefined, 0.4),
];

test.use({ timezoneId: "America/Los_Angeles" });

const press = (scope: Page | Locator, name: string) =>
  scope.getByRole("button", { name, exact: true }).click();
const card = (page: Page, name: string) => page.getByRole("article", { name, exact: true });

async function choose(page: Page, name: string, option: string | RegExp) {
  await page.getByRole("combobox", { name, exact: true }).click();
  await page.getByRole("option", { name: option }).click();
}

async function menu(page: Page, of: string, item: string) {
  await page
    .getByRole("button", { name: `Actions for ${of}` })
    .first()
    .click();
  await page.getByRole("menuitem", { name: item }).click();
}

/** A place in the plot, by shares of its width and height. */
async function placeIn(plot: Locator, x: number, y: number): Promise<[number, number]> {
  await plot.scrollIntoViewIfNeeded();
  const box = await plot.boundingBox();
  return [box.x + box.width * x, box.y + box.height * y];
}

async function check(page: Page) {
  await expect(page.locator("[data-skeleton]")).toHaveCount(0);
  await expectAccessible(page);
}

async function seed(api) {
  const project = await api.createProject();
  await api.sendRuns(project, RUNS);
  return { ...project, composite: await api.createComposite(project, "quality", { a: 1 }) };
}

test("a point opens its runs on the viewer's day, and a drag zooms every chart", async ({
  page,
  api,
}) => {
  const project = await seed(api);
  await page.goto(`${project.url}/dashboard?${RANGE}`);
  const plot = page.getByRole("slider", { name: "Mean quality, by day" });
  await plot.press("Home");
  await expect(plot).toHaveAttribute("aria-valuetext", "Sat, Oct 31, 2026: 1.000, 1 run");
  await plot.press("End");
  await plot.press("ArrowLeft");
  await expect(plot).toHaveAttribute("aria-valuetext", "Mon, Nov 2, 2026: —, 0 runs");
  await plot.press("ArrowLeft");
  await plot.press("Enter");
  await expect(page.getByTestId("match-count")).toHaveText("3 runs");
  await expect(page.getByRole("button", { name: "Time range: Nov 1" })).toBeVisible();

  await page.goBack();
  await choose(page, "Split by", /^model/);
  const split = card(page, "Mean quality by model");
  await expect(split).toContainText("Left out: 1 run with no model.");
  await page.mouse.click(...(await placeIn(split.getByRole("slider"), 0.37, 0.85)));
  await expect(page.getByTestId("match-count")).toHaveText("2 runs");
  await expect(page.getByRole("group", { name: "Filters" })).toContainText("small");

  await page.goBack();
  await page.mouse.move(...(await placeIn(split.getByRole("slider"), 0.3, 0.5)));
  await page.mouse.down();
  await page.mouse.move(...(await placeIn(split.getByRole("slider"), 0.6, 0.5)), { steps: 3 });
  await page.mouse.up();
  await expect(page.getByRole("button", { name: /Time range: Nov 1.* – Nov 2/ })).toBeVisible();
  await expect(card(page, "Traces")).toContainText("3in this period");
  await press(page, "Reset zoom");
  await expect(card(page, "Traces")).toContainText("5in this period");
});

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`${colorScheme} theme`, () => {
    test.use({ colorScheme, viewport: { width: 1024, height: 768 } });

    test("a dashboard is built, rearranged, copied and deleted", async ({ page, api }) => {
      const project = await seed(api);
      const name = `Board ${project.name}`;
      await page.goto("/dashboards");
      await check(page);
      await press(page, "New dashboard");
      await page.getByLabel("Name").fill(name);
      await press(page, "Create");
      await expect(page.getByText("No charts yet")).toBeVisible();
      await page.goto(`${page.url()}?${RANGE}`);

      await press(page, "New chart");
      const panel = page.getByRole("dialog", { name: "New chart" });
      await choose(page, "Project", project.name);
      await expect(panel.getByRole("link", { name: "Overall 0.500 5 traces" })).toBeVisible();
      await choose(page, "Statistic", "Pass rate");
      await press(panel, "Create");
      await expect(panel.getByRole("alert")).toContainText("quality has no pass mark");
      await panel.getByLabel("Pass mark").fill("0.2");
      await choose(page, "Split by", /^model/);
      await expect(panel.getByRole("link", { name: "small 50% 2 traces" })).toBeVisible();
      await check(page);
      await press(panel, "Create");

      const first = "Pass rate of quality by model";
      const titles = page.getByRole("main").getByRole("heading");
      await menu(page, first, "Duplicate");
      await expect(titles).toHaveText([first, first]);
      await menu(page, first, "Edit");
      await page.getByLabel("Title").fill("<b>Ranked</b>");
      await page.getByRole("radio", { name: "Number" }).click();
      await press(page, "Save");
      await menu(page, "<b>Ranked</b>", "Move later");
      await expect(titles).toHaveText([first, "<b>Ranked</b>"]);
      await check(page);
      await card(page, first).getByTitle("Drag to reorder").dragTo(card(page, "<b>Ranked</b>"));
      await expect(titles).toHaveText(["<b>Ranked</b>", first]);
      await menu(page, first, "Delete");
      await press(page.getByRole("dialog"), "Delete");
      await expect(titles).toHaveText(["<b>Ranked</b>"]);

      await menu(page, name, "Duplicate");
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Copy of ${name}`);
      await expect(titles).toHaveText(["<b>Ranked</b>"]);
      await menu(page, `Copy of ${name}`, "Rename");
      await page.getByLabel("Name", { exact: true }).fill(`Second ${name}`);
      await press(page, "Rename");
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(`Second ${name}`);
      await menu(page, `Second ${name}`, "Delete");
      await press(page.getByRole("dialog"), "Delete");
      await expect(page.getByRole("link", { name, exact: true })).toBeVisible();
      await menu(page, name, "Delete");
      await press(page.getByRole("dialog"), "Delete");
      await expect(page.getByRole("link", { name })).toHaveCount(0);

      await page.goto(`${project.url}/dashboard?${RANGE}`);
      await expect(card(page, "Mean a")).toContainText("0.500");
      await check(page);
    });

    test("a view and a chart made on the Runs tab follow their composite", async ({
      page,
      api,
      request,
    }) => {
      const project = await seed(api);
      const filter = 'and(eq(feedback_key, "quality"), lt(feedback_score, 0.5))';
      await page.goto(`${project.url}?${new URLSearchParams({ filter })}`);
      await press(page, "Views");
      await press(page, "Save this view…");
      await page.getByLabel("Name").fill("Poor");
      await press(page, "Save");
      await expect(page.getByRole("button", { name: "Views: Poor" })).toBeFocused();

      await press(page, "Add to dashboard");
      await check(page);
      if (await page.getByLabel("Dashboard", { exact: true }).isVisible()) {
        await choose(page, "Dashboard", "New dashboard…");
      }
      await page.getByLabel("Name of the new dashboard").fill(project.name);
      await press(page, "Add");
      await press(page, "Open");
      await expect(card(page, "Mean quality")).toContainText("quality < 0.5");
      const dashboard = `${page.url()}?${RANGE}`;

      const formula = `/api/v1/feedback/formulas/${project.composite.id}`;
      await request.put(formula, { data: { ...project.composite, feedback_key: "renamed" } });
      await page.goto(dashboard);
      await expect(card(page, "Mean renamed")).toContainText("Overall0.2003 traces");
      await page.goto(project.url);
      await press(page, "Views");
      await check(page);
      await press(page, "Poor");
      await expect(page.getByTestId("match-count")).toHaveText("3 traces");
      await press(page, "Views: Poor");
      await press(page, "Rename Poor");
      await page.getByLabel("Name", { exact: true }).fill("Weak");
      await press(page, "Rename");
      await press(page, "Views: Weak");
      await press(page, "Delete Weak");
      await press(page.getByRole("dialog"), "Delete");
      await expect(page.getByRole("button", { name: "Views", exact: true })).toBeVisible();

      await request.delete(formula);
      await page.goto(dashboard);
      await expect(page.getByText("The composite quality was deleted.")).toBeVisible();
      await menu(page, project.name, "Delete");
      await press(page.getByRole("dialog"), "Delete");
      await expect(page).toHaveURL(/\/dashboards$/);
    });
  });
}
