import { expect, expectAccessible, test } from "./support/test";

for (const colorScheme of ["light", "dark"] as const) {
  test(`retention is set after seeing its effect, and shows on each trace (${colorScheme})`, async ({
    page,
    api,
  }) => {
    const project = await api.createProject();
    await api.createComposite(project, "quality", { a: 1 });
    const [scored, plain] = await api.sendRuns(project, [
      { scores: { a: 1 } },
      { start_time: "2020-01-01T00:00:00Z" },
    ]);
    await page.emulateMedia({ colorScheme });
    await page.goto(project.url);

    await page.getByRole("button", { name: "Retention Forever" }).click();
    const dialog = page.getByRole("dialog", { name: "Retention" });
    await dialog.getByRole("radio", { name: "Delete old traces" }).click();
    await dialog.getByLabel("Base period").fill("500");
    await expect(dialog.getByRole("alert")).toContainText("cannot be shorter");
    await expect(dialog.getByRole("button", { name: "Save" })).toBeDisabled();
    await dialog.getByLabel("Base period").fill("14");
    await expect(dialog.getByRole("status")).toHaveText(
      "No trace is old enough to be deleted now.",
    );
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("button", { name: "Retention 14d / 400d" })).toBeVisible();

    for (const [id, tier, days] of [
      [scored, "Extended", 400],
      [plain, "Base", 14],
    ] as const) {
      await page.goto(`${project.url}?run=${id}`);
      await expect(page.getByText(`${tier} retention`)).toBeVisible();
      const expiry = Date.parse(await page.getByText(/^Expires/).getAttribute("datetime"));
      expect((expiry - Date.now()) / 86_400_000).toBeCloseTo(days, 1);
    }
  });
}
