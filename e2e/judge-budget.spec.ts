import { startModelServer, verdict } from "../lib/testing/model-server";
import { expect, test } from "./support/test";

test("a run past a judge's daily cap says that it is over budget", async ({ page, api }) => {
  const model = await startModelServer(() => verdict(1));
  const project = await api.createProject();
  const connection = await api.post("/evaluators/connections", {
    name: project.name,
    provider: "compatible",
    base_url: model.baseUrl,
  });
  await api.post("/evaluators", {
    session_id: project.id,
    name: "Kind",
    type: "judge",
    connection_id: connection.id,
    model: "small",
    prompt: "Is this kind? {{outputs}}",
    key: "kind",
    output: { type: "range", min: 0, max: 1 },
    daily_cap: 1,
  });
  await api.createComposite(project, "quality", { kind: 1 });
  await api.sendRuns(project, [{}]);
  await expect.poll(() => model.calls.length).toBe(1);

  const [second] = await api.sendRuns(project, [{}]);
  await page.goto(`${project.url}?run=${second}`);
  await expect(page.getByRole("list", { name: "Why parts are missing" })).toContainText(
    "Over budget. Kind:",
  );
  expect(model.calls).toHaveLength(1);
  model.close();
});
