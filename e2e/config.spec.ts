import { spawnSync } from "node:child_process";
import { expect, expectAccessible, test } from "./support/test";

const button = (page, name) => page.getByRole("button", { name, exact: true });

const cli = (baseURL, input, ...args) =>
  spawnSync(process.execPath, ["dist/cli.js", "config", ...args, "--url", baseURL], {
    input,
    encoding: "utf8",
  });

const FILE = `version: 1

composites:
  - name: quality
    aggregation: average
    parts:
      - key: short
        weight: 1

evaluators:
  - name: Short
    type: code
    code: |
      function perform_eval(run) { return { short: 1 }; }
`;

test("a file is applied, and a composite is copied on with its evaluator", async ({
  page,
  api,
  baseURL,
}) => {
  const [from, to] = [await api.createProject(), await api.createProject()];
  const apply = (text, ...flags) =>
    cli(baseURL, text, "apply", "-", "--project", from.name, ...flags);
  expect(apply(FILE.replace("weight", "wieght"))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/line 8: .* Did you mean weight\?\n.*Nothing was changed/s),
  });
  expect(apply(FILE).stdout).toContain("2 created");
  expect(apply(FILE.replace("weight: 1", "weight: 2"), "--dry-run").stdout).toMatch(
    /- +weight: 1\n\+ +weight: 2/,
  );

  await page.goto(`${from.url}/evaluators`);
  await button(page, "Actions for quality").click();
  await page.getByRole("menuitem", { name: "Copy to project" }).click();
  await page.getByRole("combobox", { name: "Project" }).click();
  await page.getByRole("option", { name: to.name }).click();
  await expect(page.getByRole("list", { name: "Changes" })).toContainText("perform_eval");
  await expectAccessible(page);
  await button(page, "Copy 2 items").click();
  await expect(page.getByText(`Copied to ${to.name}`)).toBeVisible();
  expect(cli(baseURL, "", "export", "--project", to.name).stdout).toBe(FILE);
});
