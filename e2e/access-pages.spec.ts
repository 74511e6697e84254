import { randomUUID } from "node:crypto";
import { fillIn, readManifest } from "./support/caller";
import { test } from "./support/team";
import { expect } from "./support/test";

async function enterAs(page, team, who) {
  const [name, value] = team[who].headers.cookie.split("=");
  await page.context().addCookies([{ name, value, url: team.origin }]);
  // The browser logs most of these by itself, but not one that a script catches.
  await page.addInitScript(() =>
    document.addEventListener("securitypolicyviolation", (event) =>
      console.error(`${event.violatedDirective} ${event.blockedURI} ${event.sourceFile}`),
    ),
  );
}

async function visit(page, url) {
  const response = await page.goto(url);
  // Not by role, since an open panel hides the rest of the page from assistive technology.
  await expect(page.locator("h1")).toBeVisible();
  await page.waitForLoadState("networkidle");
  await expect(page.locator("[aria-busy=true], .animate-pulse")).toHaveCount(0);
  return response;
}

const get = async (team, path) => (await team.admin.send("GET", path)).json();

/** The address of every page of the build, with something of the sample project to show. */
async function everyPage(team) {
  const projectId = (await team.editor.act("loadSampleAction", "$undefined")).data.id;
  const [composite] = await get(team, `/feedback/formulas?session_id=${projectId}`);
  const found = await team.admin.send("POST", "/runs/query", {
    session: [projectId],
    is_root: true,
    limit: 1,
  });
  const [run] = (await found.json()).runs;
  const metric = { kind: "score", key: composite.feedback_key };
  const dashboard = await team.editor.act("saveDashboardAction", {
    name: randomUUID(),
    charts: [{ projectId, metric }],
  });
  const [evaluator] = await get(team, `/api/v1/evaluators?session_id=${projectId}`);
  const [queue] = await get(team, "/annotation-queues");
  const post = async (path, body) => (await team.admin.send("POST", `/api/v1${path}`, body)).json();
  const dataset = await post("/datasets", { name: randomUUID() });
  const example = await post("/examples", { dataset_id: dataset.id, inputs: { question: "Why?" } });
  const paths = Object.entries<string>(readManifest("app-path-routes-manifest.json"))
    .filter(([file]) => file.endsWith("/page") && !file.startsWith("/_"))
    .map(([, path]) =>
      fillIn(
        path
          .replace("/dashboards/[id]", `/dashboards/${dashboard.data.id}`)
          .replace(/composites\/\[\w+\]/, `composites/${composite.id}`)
          .replace(/evaluators\/\[\w+\]/, `evaluators/${evaluator.id}`)
          .replace(/review\/\[\w+\]/, `review/${queue.id}`)
          .replace("/datasets/[id]", `/datasets/${dataset.id}`)
          .replace("[exampleId]", example.id)
          .replace("[runId]", run.id),
        projectId,
      ),
    );
  return {
    urls: paths.map((path) => team.origin + path),
    project: `${team.origin}/projects/${projectId}`,
  };
}

test("every page runs under a content security policy, with a clean console", async ({
  page,
  team,
}) => {
  test.slow();
  await enterAs(page, team, "admin");
  const { urls, project } = await everyPage(team);
  const policies = new Set();
  for (const url of urls) {
    const policy = (await visit(page, url)).headers()["content-security-policy"];
    expect(policy, url).toMatch(/^script-src 'nonce-[^']+' 'strict-dynamic'; default-src 'none'/);
    policies.add(policy);
  }
  expect(policies.size).toBe(urls.length);
  await visit(page, `${project}/evaluators?add=code`);
  await page.locator(".cm-content").pressSequentially("// typed");
  await expect(page.locator(".cm-content")).toContainText("// typed");
});

test("markup that gets into a page neither runs nor loads anything", async ({
  page,
  team,
  expectedErrors,
}) => {
  expectedErrors.push(/Content Security Policy|script-src|img-src/);
  await enterAs(page, team, "viewer");
  await visit(page, `${team.origin}/projects`);
  const elsewhere = team.origin.replace("localhost", "127.0.0.1");
  const blocked = await page.evaluate(
    (image) =>
      new Promise((done) => {
        const directives: string[] = [];
        document.addEventListener("securitypolicyviolation", (event) => {
          if (directives.push(event.effectiveDirective) === 2) done(directives.sort());
        });
        document.body.insertAdjacentHTML(
          "beforeend",
          `<img src="${image}" onerror="document.title='ran'">`,
        );
      }),
    `${elsewhere}/icon.svg`,
  );
  expect(blocked).toEqual(["img-src", "script-src-attr"]);
  await expect(page).not.toHaveTitle("ran");
});

const WRITES =
  /^(New|Add (?!filter)|Create|Edit(?! as text| filter)|Rename|Delete|Correct|Duplicate|Import|Load sample|Copy and edit|Save|Pause|Resume|Backfill|Restore|Retry|Select|Move|Browse templates|Send a test)/;

async function writeControls(page) {
  const names = async (role) => {
    const controls = page.getByRole(role, { name: WRITES, disabled: false });
    return controls.evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent.trim()));
  };
  const found = [...(await names("button")), ...(await names("checkbox"))];
  for (const menu of await page.getByRole("button", { name: /^Actions for/ }).all()) {
    await menu.click();
    await expect(page.getByRole("menuitem").first()).toBeVisible();
    found.push(...(await names("menuitem")));
    await page.keyboard.press("Escape");
    await expect(page.getByRole("menu")).toBeHidden();
  }
  return found;
}

test("a viewer sees no control that writes", async ({ page, team }) => {
  test.slow();
  const { urls, project } = await everyPage(team);
  await enterAs(page, team, "editor");
  await visit(page, `${project}/evaluators`);
  expect(await writeControls(page)).toEqual(expect.arrayContaining(["Add Evaluator", "Delete"]));

  await enterAs(page, team, "viewer");
  for (const url of [
    ...urls,
    `${project}/evaluators?add=code`,
    `${project}?import=true`,
    `${project}/alerts?edit=new`,
  ]) {
    await visit(page, url);
    expect.soft(await writeControls(page), url).toEqual([]);
  }
});

const RULE = {
  scope: "runs",
  metric: { kind: "score", key: "k", stat: "mean" },
  filter: "",
  windowMinutes: 5,
  operator: "lt",
  threshold: 0.5,
  minRuns: 1,
};

test("only an admin says where an alert or a model call goes", async ({ team }) => {
  const { id: projectId } = await team.project();
  const url = `${team.origin}/api/health`;
  const alert = { projectId, name: "alert", rule: RULE, channel: { kind: "slack", url } };
  const refused = { ok: false, message: "Only an admin may do this." };
  expect(await team.editor.act("saveAlertAction", alert)).toMatchObject(refused);
  expect(await team.editor.act("testAlertAction", alert)).toMatchObject(refused);
  const saved = await team.admin.act("saveAlertAction", alert);
  const edited = { ...alert, id: saved.data.id, name: "renamed" };
  expect(await team.editor.act("saveAlertAction", edited)).toMatchObject(refused);
  const kept = { ...edited, channel: { kind: "slack" } };
  expect(await team.editor.act("saveAlertAction", kept)).toMatchObject({ ok: true });

  const connection = { name: "model", provider: "compatible", base_url: url };
  const statusFor = async (caller) =>
    (await caller.send("POST", "/api/v1/evaluators/connections", connection)).status;
  expect([
    await statusFor(team.editor),
    await statusFor(await team.key("full")),
    await statusFor(team.admin),
  ]).toEqual([403, 403, 200]);
});
