import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./support/test";

const button = (page, name) => page.getByRole("button", { name, exact: true });
const reference = (page) =>
  page.getByRole("group", { name: "Reference answer" }).getByRole("textbox");

test("traces become examples, which are edited, exported and imported again", async ({
  page,
  api,
}) => {
  const project = await api.createProject();
  const [first] = await api.sendRuns(project, [{}, {}]);
  await page.goto(`${project.url}?run=${first}`);
  const dialog = page.getByRole("dialog", { name: "Add to a dataset" });
  await api.post("/datasets", { name: `older ${project.name}` });
  await button(page.getByRole("dialog"), "Add to dataset").click();
  await dialog.getByRole("combobox", { name: "Dataset" }).click();
  await page.getByRole("option", { name: "New dataset…" }).click();
  await expect(reference(page)).toHaveValue("Answer 1");
  await reference(page).fill("=A better one");
  await button(dialog, "Add").click();
  await expect(dialog.getByText("Enter a name.")).toBeVisible();
  await expectAccessible(page);
  await dialog.getByLabel("Name of the new dataset").fill(project.name);
  await button(dialog, "Add").click();
  await expect(page.getByText(`Added 1 example to ${project.name}`)).toBeVisible();

  await page.goto(project.url);
  await expect(page.getByTestId("match-count")).toHaveText("2 traces");
  await button(page, "Add to dataset").click();
  await dialog.getByRole("combobox", { name: "Dataset" }).click();
  await page.getByRole("option", { name: project.name, exact: true }).click();
  await button(dialog, "Add").click();
  await expect(page.getByText("1 already in it.")).toBeVisible();
  await button(page, "Open").click();

  const rows = page.getByRole("table", { name: "Examples" }).getByRole("row");
  await expect(rows).toContainText(["Input", "=A better one", "Answer 2"]);
  await button(page, "Question 2").click();
  await reference(page).fill("Edited");
  await expect(page.getByRole("link", { name: "Source trace" })).toBeVisible();
  await button(page, "Save").click();
  await expect(rows.last()).toContainText("Edited");

  await button(page, "Export all").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: /^CSV/ }).click(),
  ]);
  const edited = `${readFileSync(await download.path(), "utf8").replace("Edited", "In a sheet")},Question 3,,test,`;
  await button(page, "Import").click();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "set.csv", mimeType: "text/csv", buffer: Buffer.from(edited) });
  await button(page, "Import 3 examples").click();
  await expect(page.getByText("1 updated, 1 already there")).toBeVisible();
  await expect(rows).toContainText(["Input", "=A better one", "In a sheet", "Question 3"]);

  await page.getByRole("checkbox", { name: "Select Question 3" }).click();
  await button(page, "Delete").click();
  await button(page.getByRole("dialog"), "Delete").click();
  await expect(rows).toHaveCount(3);
});
