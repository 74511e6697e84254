import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, expectAccessible, test } from "./support/test";

for (const colorScheme of ["light", "dark"] as const) {
  test(`exports the filtered view, in the ${colorScheme} theme`, async ({ page, api, request }) => {
    await page.emulateMedia({ colorScheme });
    const project = await api.createProject("导出");
    await api.sendRuns(project, [
      { name: "=poor", scores: { a: 0, b: 0.5 } },
      { name: "good", scores: { a: 1, b: 1 } },
    ]);
    await api.createComposite(project, "quality", { a: 1, b: 1 });
    const filter = 'and(eq(feedback_key, "quality"), lt(feedback_score, 0.5))';
    await page.goto(`${project.url}?${new URLSearchParams({ filter })}`);
    await expect(page.getByTestId("match-count")).toHaveText("1 trace");

    async function save(format: string) {
      await page.getByRole("button", { name: "Export" }).click();
      await expectAccessible(page);
      const started = page.waitForEvent("download");
      await page.getByRole("menuitem", { name: format }).click();
      return readFileSync(await (await started).path(), "utf8");
    }

    const { data } = Papa.parse(await save("CSV"), { header: true, skipEmptyLines: true });
    expect(data).toMatchObject([{ name: "'=poor", input: "Question 1", quality: "0.25", a: "0" }]);

    const copy = await request.post(`/api/v1/import?project=${randomUUID()}&format=jsonl`, {
      data: await save("JSONL"),
    });
    expect((await copy.json()).stored).toMatchObject({ traces: 1, feedback: 2, composites: 1 });
  });
}

test("a bad filter is refused before any file starts", async ({ api, request }) => {
  const { name } = await api.createProject();
  const response = await request.get("/api/v1/export", {
    params: { project: name, filter: "eq(" },
  });
  expect(response.status()).toBe(422);
  expect((await response.json()).detail).toContain("At character 4");
});
