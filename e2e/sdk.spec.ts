import { randomUUID } from "node:crypto";
import { StringOutputParser } from "@langchain/core/output_parsers";
import { ChatPromptTemplate } from "@langchain/core/prompts";
import { LangChainTracer } from "@langchain/core/tracers/tracer_langchain";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { traceable } from "langsmith/traceable";
import { collect, sdkClient } from "./support/sdk";
import { expect, test } from "./support/test";

const PIXELS = new Uint8Array([137, 80, 78, 71, 0, 255, 13, 10]);

/** Traces a chain that calls a model, and returns the root's id. */
async function trace(client, project_name, question = "What is a steelyard?") {
  const options = { client, project_name, tracingEnabled: true };
  const usage_metadata = { input_tokens: 7, output_tokens: 3, total_tokens: 10 };
  const model = traceable(async () => ({ content: "A balance.", usage_metadata }), {
    ...options,
    name: "model",
    run_type: "llm",
  });
  const id = randomUUID();
  const answer = traceable(async (input) => ({ answer: (await model(input)).content }), {
    ...options,
    id,
    name: "answer",
    tags: ["demo"],
    metadata: { thread_id: "t1" },
    extractAttachments: (input) => [{ picture: ["image/png", PIXELS] }, input],
  });
  await answer({ question });
  await client.awaitPendingTraceBatches();
  return id;
}

for (const prefix of ["", "/api", "/api/v1"]) {
  test(`the SDK traces and reads back with the endpoint ending in "${prefix}"`, async ({
    baseURL,
    request,
  }) => {
    const client = sdkClient(baseURL, { prefix });
    const projectName = `sdk ${randomUUID()}`;
    const id = await trace(client, projectName);

    const run = await client.readRun(id, { loadChildRuns: true });
    expect(run).toMatchObject({
      name: "answer",
      status: "success",
      inputs: { question: "What is a steelyard?" },
      outputs: { answer: "A balance." },
      total_tokens: 10,
      child_runs: [{ name: "model", prompt_tokens: 7 }],
    });
    const download = await request.get(run.s3_urls["attachment.picture"].presigned_url);
    expect(new Uint8Array(await download.body())).toEqual(PIXELS);
    expect(await collect(client.listRuns({ projectName, runType: "llm" }))).toHaveLength(1);
    expect(
      await collect(client.listRuns({ projectName, filter: 'has(tags, "demo")' })),
    ).toMatchObject([{ id }]);
  });
}

test("the SDK's feedback makes a composite that reads like any other feedback", async ({
  baseURL,
  api,
}) => {
  const client = sdkClient(baseURL);
  const project = await api.createProject();
  const id = await trace(client, project.name);
  const sessionId = project.id;
  const helpful = await client.createFeedback(id, "helpful", { score: 0.5, sessionId });
  await client.createFeedback(id, "safe", { score: true, sessionId, traceId: id });
  await client.awaitPendingTraceBatches();
  await api.createComposite(project, "quality", { helpful: 3, safe: 1 });

  const quality = () => collect(client.listFeedback({ runIds: [id], feedbackKeys: ["quality"] }));
  const [first] = await quality();
  expect(first).toMatchObject({ run_id: id, score: 0.625 });
  await client.updateFeedback(helpful.id, { correction: { score: 0 }, comment: "Wrong" });
  expect(await client.readFeedback(helpful.id)).toMatchObject({ score: 0.5, comment: "Wrong" });
  expect(await client.readFeedback(first.id)).toMatchObject({ key: "quality", score: 0.25 });
  expect((await client.readRun(id)).feedback_stats.quality).toMatchObject({ n: 1, avg: 0.25 });
  const filter = 'and(eq(feedback_key, "quality"), lt(feedback_score, 0.5))';
  expect(await collect(client.listRuns({ projectId: project.id, filter }))).toMatchObject([{ id }]);
  const children = client.listRuns({ projectId: project.id, isRoot: false, traceFilter: filter });
  expect(await collect(children)).toMatchObject([{ name: "model" }]);

  await client.deleteFeedback(helpful.id);
  expect(await quality()).toEqual([]);
});

test("the SDK manages projects, and pages through runs", async ({ baseURL, api }) => {
  const client = sdkClient(baseURL);
  const projectName = `sdk ${randomUUID()}`;
  const project = await client.createProject({ projectName, metadata: { team: "search" } });
  await api.sendRuns(
    project,
    Array.from({ length: 230 }, () => ({})),
  );
  const runs = await collect(client.listRuns({ projectName }));
  expect(new Set(runs.map((run) => run.id)).size).toBe(230);

  await client.updateProject(project.id, { description: "Described" });
  expect(await client.readProject({ projectName, includeStats: true })).toMatchObject({
    description: "Described",
    extra: { metadata: { team: "search" } },
    run_count: 230,
  });
  await client.deleteProject({ projectName });
  expect(await client.hasProject({ projectName })).toBe(false);
});

test("LangChain's runs arrive as a tree, and the SDK's link opens the run", async ({
  baseURL,
  api,
  page,
}) => {
  const client = sdkClient(baseURL);
  const project = await api.createProject();
  const runId = randomUUID();
  await ChatPromptTemplate.fromMessages([["human", "Weigh {thing}"]])
    .pipe(new FakeListChatModel({ responses: ["Two kilograms"] }))
    .pipe(new StringOutputParser())
    .invoke(
      { thing: "the flour" },
      { runId, callbacks: [new LangChainTracer({ client, projectName: project.name })] },
    );
  const types = async () => {
    const runs = await collect(client.listRuns({ projectId: project.id, order: "asc" }));
    return runs.filter((run) => run.end_time).map((run) => run.run_type);
  };
  await expect.poll(types).toEqual(["chain", "prompt", "llm", "parser"]);

  const run = await client.readRun(runId);
  for (const link of [await client.getRunUrl({ runId }), await client.getRunUrl({ run })]) {
    await page.goto(link);
    await expect(page.getByRole("treeitem", { name: /FakeListChatModel/ })).toBeVisible();
  }
});

test("the composite and series routes name the field that is wrong", async ({ api, request }) => {
  const project = await api.createProject();
  await api.sendRuns(project, [{ start_time: "2026-06-28T02:00:00Z", scores: { cost: 2 } }]);
  const formula = (part) => ({
    session_id: project.id,
    feedback_key: "cheap",
    aggregation_type: "avg",
    formula_parts: [{ part_type: "weighted_key", key: "cost", ...part }],
  });
  const refused = await request.post("/api/v1/feedback/formulas", {
    data: formula({ weight: -1 }),
  });
  expect([refused.status(), (await refused.json()).detail]).toEqual([
    422,
    expect.stringContaining("formula_parts.0.weight"),
  ]);

  const { id } = await api.post("/feedback/formulas", formula({ weight: 1 }));
  const data = formula({ weight: 1, min: 0, max: 8, lower_is_better: true });
  await request.put(`/api/v1/feedback/formulas/${id}`, { data });
  const listed = await request.get(`/api/v1/feedback/formulas?session_id=${project.id}`);
  expect(await listed.json()).toMatchObject([{ id, ...data }]);

  const series = await api.post("/charts/series", {
    session_id: project.id,
    key: "cheap",
    start_time: "2026-06-27T07:00:00Z",
    end_time: "2026-06-29T07:00:00Z",
    bucket: "day",
    timezone: "America/Los_Angeles",
  });
  expect(series).toEqual({
    buckets: [
      { start: "2026-06-27T07:00:00.000Z", count: 1, avg: 0.75 },
      { start: "2026-06-28T07:00:00.000Z", count: 0, avg: null },
    ],
    total: { count: 1, avg: 0.75 },
  });
});

test("a project's extra keeps its digits, and feedback its error flag", async ({
  api,
  request,
}) => {
  const extra = '{"metadata":{"account":107505301260286111}}';
  const name = `sdk ${randomUUID()}`;
  const made = await request.post("/api/v1/sessions", {
    data: Buffer.from(`{"name":"${name}","extra":${extra}}`),
  });
  expect(await made.text()).toContain(extra);

  const [id] = await api.sendRuns({ name }, [{ scores: { tone: 1 } }]);
  expect(await api.sendFeedback(id, "tone", null, { error: true })).toMatchObject({ error: true });
  const run = await (await request.get(`/api/v1/runs/${id}`)).json();
  expect(run.feedback_stats.tone).toMatchObject({ n: 1, avg: 1, errors: 1 });
});

test("a wrong method or a broken path is explained in JSON", async ({ request }) => {
  const wrongMethod = await request.put(`/api/v1/runs/${randomUUID()}`);
  expect([wrongMethod.status(), wrongMethod.headers()["content-type"]]).toEqual([
    405,
    "application/json",
  ]);
  expect((await wrongMethod.json()).detail).toContain("no route for PUT");
  const brokenPath = await request.get("/api/v1/runs/%E0%A4%A");
  expect([brokenPath.status(), (await brokenPath.json()).detail]).toEqual([
    400,
    expect.stringContaining("escape"),
  ]);
});
