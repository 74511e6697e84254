import { randomUUID } from "node:crypto";
import { callerAt } from "./support/caller";
import { test } from "./support/team";
import { expect } from "./support/test";

const button = (page, name) => page.getByRole("button", { name, exact: true });

async function visit(page, team, caller, path) {
  const [name, value] = caller.headers.cookie.split("=");
  await page.context().addCookies([{ name, value, url: team.origin }]);
  await page.goto(team.origin + path);
}

test("making an admin, or ceasing to be one, takes more than a keystroke", async ({
  page,
  team,
}) => {
  await team.member("viewer", "guest");
  await visit(page, team, await team.member("admin", "second"), "/settings/members");
  const role = page.getByLabel("Role of guest");
  await role.press("e");
  await role.click();
  await expect(page.getByRole("option", { name: "Viewer" })).toHaveAttribute(
    "data-state",
    "checked",
  );
  await page.getByRole("option", { name: "Admin" }).click();
  await button(page, "Make admin").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(role).toHaveText("Admin");

  await page.getByLabel("Role of second").click();
  await page.getByRole("option", { name: "Editor" }).click();
  await expect(page.getByRole("dialog", { name: "Stop being an admin?" })).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByLabel("Role of second")).toHaveText("Admin");
});

test("an editor is told who can add an alert", async ({ page, team }) => {
  await visit(page, team, team.editor, `/projects/${(await team.project()).id}/alerts`);
  await expect(page.getByText("Ask an admin to add one.")).toBeVisible();
});

test("a viewer reads a dataset, and is offered no way to change it", async ({ page, team }) => {
  const post = async (path, body) => (await team.admin.send("POST", `/api/v1${path}`, body)).json();
  const { id } = await post("/datasets", { name: randomUUID() });
  await post("/examples", { dataset_id: id, inputs: { question: "Why?" } });
  await visit(page, team, team.viewer, `/datasets/${id}`);
  await expect(page.getByRole("main").getByRole("button")).toHaveText(["Export all", "Why?"]);
  await button(page, "Why?").click();
  await expect(page.getByRole("textbox", { name: "question" })).not.toBeEditable();
  await expect(button(page, "Save")).toHaveCount(0);
});

test("an editor adds an alert once an admin has allowed a destination", async ({ page, team }) => {
  const project = await team.project();
  await visit(page, team, team.admin, `/projects/${project.id}/alerts?destinations=true`);
  await button(page, "New destination").click();
  await page.getByLabel("Name", { exact: true }).fill(project.name);
  // The test's own server, which answers any notice with a refusal.
  await page.getByLabel("URL").fill(`${team.origin}/api/unused`);
  await button(page, "Create").click();
  await expect(page.getByLabel(`Allow ${project.name} in this project`)).toBeChecked();

  await visit(page, team, team.editor, `/projects/${project.id}/alerts`);
  await button(page, "New alert").click();
  await page.getByLabel("Name", { exact: true }).fill("Quiet");
  await expect(page.getByLabel("URL")).toHaveCount(0);
  await page.getByRole("combobox", { name: "Metric" }).click();
  await page.getByRole("option", { name: "Silence" }).click();
  await button(page, "Create").click();
  await expect(page.getByRole("row", { name: /Quiet/ })).toContainText(project.name);
});

test("a member labels a turn beside its whole thread, under their own name", async ({
  page,
  team,
}) => {
  const project = await team.project();
  const post = (path, body) => team.admin.send("POST", `/api/v1${path}`, body);
  const turns = [1, 2].map((turn) => ({
    ...{ id: randomUUID(), session_id: project.id, name: "agent", run_type: "chain" },
    ...{ start_time: `2026-01-01T00:0${turn}:00Z`, end_time: `2026-01-01T00:0${turn}:01Z` },
    ...{ inputs: { question: `Question ${turn}` }, outputs: { answer: `Answer ${turn}` } },
    extra: { metadata: { thread_id: "chat" } },
  }));
  await post("/runs/batch", { post: turns });
  const made = await post("/annotation-queues", {
    name: project.name,
    rubric_items: [{ feedback_key: "resolved" }],
  });
  const queue = await made.json();
  await post(`/annotation-queues/${queue.id}/runs`, [turns[1].id]);

  await visit(page, team, await team.member("editor", "reviewer"), `/review/${queue.id}`);
  await expect(page.getByRole("region", { name: "The whole thread" })).toContainText("Answer 1");
  await page.keyboard.press("1");
  await expect(page.getByText("1 of 1 item")).toBeVisible();
  await page.goto(`${team.origin}/projects/${project.id}?run=${turns[1].id}`);
  await expect(page.getByRole("region", { name: "Feedback", exact: true })).toContainText(
    "reviewer",
  );
});

test("without sign-in, every key passes but a revoked one", async ({ baseURL, api }) => {
  const { name } = await api.createProject();
  const local = callerAt(baseURL);
  const { data } = await local.act("createKeyAction", { name, access: "write", projectId: null });
  const send = async (key) =>
    (await callerAt(baseURL, { "x-api-key": key }).send("POST", "/runs/batch", { post: [] }))
      .status;
  const taken = await send(data.key);
  expect(taken).toBeLessThan(300);
  await local.act("revokeKeyAction", data.id);
  expect([await send(data.key), await send("sy_unknown")]).toEqual([401, taken]);
});
