import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { expect, expectAccessible, test } from "./support/test";

async function check(page: Page, text: string | RegExp) {
  await expect(page.getByText(text).filter({ visible: true }).first()).toBeVisible();
  await expect(page.locator("[data-skeleton]")).toHaveCount(0);
  await expectAccessible(page);
}

const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

/** Checks each dialog of a menu, and that Escape returns to the menu's button. */
async function checkMenu(page: Page, name: string, dialogs: Record<string, string>) {
  const trigger = page.getByRole("button", { name: `Actions for ${name}` });
  for (const [item, text] of Object.entries(dialogs)) {
    await trigger.press("Enter");
    await page.getByRole("menuitem", { name: item }).press("Enter");
    await check(page, text);
    await page.keyboard.press("Escape");
    await expect(trigger).toBeFocused();
  }
  await trigger.press("Enter");
  await check(page, "Delete");
  await page.keyboard.press("Escape");
}

for (const colorScheme of ["light", "dark"] as const) {
  test.describe(`${colorScheme} theme`, () => {
    test.use({ colorScheme, viewport: { width: 1024, height: 768 } });

    test("Tracing and its panels", async ({ page, api, request, expectedErrors }) => {
      const project = await api.createProject();
      await api.sendRuns(project, [{}]);
      await request.post("/api/v1/runs/batch", {
        data: { post: [{ id: randomUUID(), session_name: project.name, start_time: "teatime" }] },
      });
      await page.goto(`/projects?search=${project.name}`);
      await check(page, /in total/);
      await checkMenu(page, project.name, {
        "Set up tracing": "Point your application here",
        Rename: "Rename project",
        "Delete project": "This cannot be undone",
      });
      await page.getByRole("button", { name: /refused$/ }).click();
      await check(page, "start_time");

      expectedErrors.push(/404/);
      await page.goto("/projects/unknown");
      await check(page, "There is nothing at this address");
    });

    test("Evaluators and the composite form", async ({ page, api }) => {
      const project = await api.createProject();
      await api.sendRuns(project, [{ scores: { accuracy: 1, tone: 0.5 } }]);
      await page.goto(`${project.url}/evaluators`);
      await check(page, "No evaluators yet");
      await press(page, "Add Evaluator");
      await check(page, "Create from scratch");
      await page.getByRole("button", { name: "Composite score" }).click();
      await press(page, "Create");
      await check(page, "Enter a name.");
      await press(page, "Add accuracy");
      await press(page, "Add feedback key");
      await check(page, "Always 0.5");
      await page.keyboard.type("unseen\n");
      await check(page, "0 runs have every part");
      await press(page, "Remove unseen");
      await page.getByRole("textbox", { name: "Name" }).fill("quality");
      await press(page, "Create");
      // A toast that fades out during a check would fail the contrast rule.
      await expect(page.getByText("Created “quality”")).toBeVisible();
      await expect(page.getByText("Created “quality”")).toHaveCount(0);
      await check(page, "1 evaluator in total");
      await checkMenu(page, "quality", { Edit: "1 run has every part", Delete: "is kept" });
    });

    test("Datasets and their panels", async ({ page, api }) => {
      const name = `set ${randomUUID()}`;
      const { id } = await api.post("/datasets", { name });
      await page.goto(`/datasets/${id}?tab=experiments`);
      await check(page, "Point the SDK here");
      await api.post("/examples/bulk", [{ dataset_id: id, inputs: { question: "Why?" } }]);
      for (const k of [0, 1]) {
        const made = { name: `${name} ${k}`, reference_dataset_id: id };
        await api.sendRuns(await api.post("/sessions", made), [{ scores: { k } }]);
      }
      await page.reload();
      for (const k of [1, 0]) await page.getByLabel(`Select ${name} ${k}`).click();
      await expect(page.getByRole("link", { name: "Compare" })).toHaveAttribute(
        "href",
        /compare\?a=/,
      );
      await check(page, "All scores");
      await page.getByRole("link", { name: "Scoring" }).click();
      await check(page, "No evaluators or composites yet");
      await page.getByRole("link", { name: "Examples" }).click();
      await check(page, "1 example");
      await press(page, "Why?");
      await check(page, "Show as JSON");
      await page.goto("/datasets");
      await check(page, name);
    });

    test("Runs and the trace view", async ({ page, api }) => {
      const project = await api.createProject();
      await page.goto(project.url);
      await check(page, "Point your application here");

      const id = randomUUID();
      await api.createComposite(project, "quality", { accuracy: 2, tone: 1 });
      await api.sendRuns(project, [
        { id, name: "answer", tags: ["web"], scores: { accuracy: 1, tone: 0.5 } },
        { name: "lookup", parent_run_id: id, run_type: "tool", error: "Timed out" },
        { name: "partly scored", error: "Timed out", scores: { accuracy: 0 } },
      ]);
      await page.reload();
      await check(page, /of 1 trace/);
      await press(page, "Add filter");
      await check(page, "Apply");
      await page.keyboard.press("Escape");
      await page.getByRole("link", { name: "answer" }).click();
      await check(page, "lookup");
    });
  });
}
