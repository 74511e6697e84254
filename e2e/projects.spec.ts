import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { promisify } from "node:util";
import type { Page } from "@playwright/test";
import { launch, temporaryFolder } from "./support/launch";
import { expect, expectAccessible, test } from "./support/test";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const rowOf = (page: Page, name: string) => page.getByRole("row").filter({ hasText: name });

async function choose(page: Page, name: string, item: string) {
  await page.getByRole("button", { name: `Actions for ${name}` }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function copy(page: Page, button: string) {
  await page.getByRole("button", { name: button }).click();
  await expect(page.getByRole("button", { name: button })).toBeHidden();
  return page.evaluate(() => navigator.clipboard.readText());
}

test("a first visit offers set-up snippets and loads the sample project", async ({ page }) => {
  test.slow();
  const dataDir = temporaryFolder();
  const server = launch(["--port", "0", "--data-dir", dataDir]);
  try {
    const origin = await server.ready();
    await page.goto(origin);
    await expect(page.getByText(`LANGSMITH_ENDPOINT=${origin}/api/v1`)).toBeVisible();
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator("html")).toContainClass(colorScheme);
      await expectAccessible(page);
    }

    await page.getByRole("button", { name: "Load sample project" }).click();
    await page.waitForURL(/\/projects\/.+/);
    await page.getByRole("link", { name: "Evaluators" }).click();
    await expect(rowOf(page, "quality").getByRole("img", { name: /Daily mean/ })).toBeVisible();
  } finally {
    await page.close();
    await server.stop();
    rmSync(dataDir, { recursive: true });
  }
});

test("the list follows arriving traces, and can be searched and sorted", async ({ page, api }) => {
  const label = randomUUID();
  const busy = await api.createProject(`${label} busy`);
  const idle = await api.createProject(`${label} idle`);
  await page.goto("/");
  await expect(page).toHaveTitle("Tracing · Steelyard");
  await page.getByRole("searchbox", { name: "Search projects" }).fill(label.toUpperCase());
  const names = page.getByRole("table").getByRole("link");
  await expect(names).toHaveCount(2);
  const cells = rowOf(page, busy.name).getByRole("cell");
  await expect(cells).toHaveText([busy.name, "0", "—", "—", "—", "No traces yet", ""]);

  await api.sendRuns(busy, [{}, {}, {}, { error: "Timed out" }]);
  await expect(cells).toHaveText([busy.name, "4", "25%", "1.00 s", "1.00 s", /minutes? ago/, ""]);

  await expect(names).toHaveText([busy.name, idle.name]);
  await page.getByRole("button", { name: "Name", exact: true }).dblclick();
  await expect(page).toHaveURL(/sort=name$/);
  await page.reload();
  await expect(names).toHaveText([idle.name, busy.name]);
});

test("a project is created, renamed and deleted", async ({ page, api, expectedErrors }) => {
  const taken = await api.createProject();
  const name = `<b>客服</b> %s $& ${randomUUID().slice(0, 8)}`;
  await page.goto("/projects");
  await page.getByRole("button", { name: "New project" }).click();
  const field = page.getByRole("textbox", { name: "Name" });
  await field.press("Enter");
  await expect(field).toHaveAccessibleDescription("Enter a name.");
  await field.fill(taken.name);
  await field.press("Enter");
  await expect(field).toHaveAccessibleDescription(/name/);
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await field.fill(name);
  await field.press("Enter");

  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  const url = page.url();
  expect(url).toContain(`/projects/${await copy(page, "Copy project ID")}`);
  await page.getByRole("link", { name: "Evaluators" }).click();
  await expect
    .poll(async () => (await page.title()).replaceAll("\u2060", ""))
    .toBe(`Evaluators · ${name} · Steelyard`);

  const renamed = `renamed ${randomUUID().slice(0, 8)}`;
  await choose(page, name, "Rename");
  await expect(field).toBeFocused();
  await field.fill(renamed);
  await field.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(renamed);
  await expect(page.getByRole("button", { name: `Actions for ${renamed}` })).toBeFocused();

  await choose(page, renamed, "Delete project");
  await page.getByRole("button", { name: "Delete project" }).click();
  await expect(rowOf(page, taken.name)).toBeVisible();
  await expect(rowOf(page, renamed)).toBeHidden();

  expectedErrors.push(/404/);
  await page.goto(url);
  await expect(
    page.getByRole("heading", { name: "There is nothing at this address" }),
  ).toBeVisible();
});

test("the copied snippets send a scored trace to the project", async ({ page, api }) => {
  const project = await api.createProject(`it's $HOME "quoted"`);
  await page.goto(`/projects?search=${encodeURIComponent(project.name)}`);
  await choose(page, project.name, "Set up tracing");
  const variables = await copy(page, "Copy variables");
  expect(variables).toContain(`LANGSMITH_ENDPOINT=${new URL(page.url()).origin}/api/v1`);
  await page.getByRole("radio", { name: "TypeScript" }).click();
  const code = await copy(page, "Copy code");

  await promisify(execFile)("sh", ["-c", `${variables}\nnode --input-type=module -e "$CODE"`], {
    env: { PATH: process.env.PATH, CODE: code },
  });
  await page.goto(project.url);
  await expect(rowOf(page, "Where is my order?")).toContainText("0.900");
});

test("refused data is shown with its reason until it is cleared", async ({
  page,
  api,
  request,
}) => {
  const project = await api.createProject();
  await page.goto(`${project.url}/evaluators`);
  await expect(page.getByText("No evaluators yet")).toBeVisible();
  const id = randomUUID();
  await request.post("/api/v1/runs/batch", {
    data: { post: [{ id, session_name: project.name, name: "late", start_time: "teatime" }] },
  });

  const notice = page.getByRole("button", { name: "1 item refused" });
  await notice.click();
  const panel = page.getByRole("dialog", { name: "Refused data" });
  await expect(panel.getByRole("listitem")).toContainText([new RegExp(`${id}.*start_time`)]);
  await panel.getByRole("button", { name: "Clear" }).click();
  await expect(panel).toBeHidden();
  await expect(notice).toBeHidden();
});

test("the theme follows the system until it is switched", async ({ page }) => {
  const html = page.locator("html");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/projects?panel=setup");
  await expect(html).toContainClass("dark");
  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("button", { name: "Switch theme" }).click();
  await expect(html).toContainClass("light");
  await page.reload();
  await expect(html).toContainClass("light");
});
