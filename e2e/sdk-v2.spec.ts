import { randomUUID } from "node:crypto";
import { GROUPS } from "@/lib/wire/openapi/groups";
import { collect, sdkClient } from "./support/sdk";
import { expect, test } from "./support/test";

const THREAD = "support/50% 客服?";
const usage = (total_tokens) => ({
  usage_metadata: { input_tokens: 1, output_tokens: total_tokens - 1 },
});

/** The real SDK, with each reply checked against what the OpenAPI document promises. */
function checkedClient(baseURL) {
  const operations = Object.values(GROUPS).flatMap((group) => Object.entries(group));
  operations.sort(([a], [b]) => Number(a.includes("{")) - Number(b.includes("{")));
  return sdkClient(baseURL, {
    async fetchImplementation(url, init) {
      const response = await fetch(url, init);
      if (!response.ok) return response;
      const called = `${init?.method ?? "GET"} ${new URL(url).pathname}`;
      const [, { reply }] = operations.find(([route]) =>
        new RegExp(`^${route.replace("{id}", "[^/]+")}$`).test(called),
      );
      expect
        .soft(reply.safeParse(await response.clone().json()).error?.issues, called)
        .toBeUndefined();
      return response;
    },
  });
}

/** Newest first: a failed turn, a good turn with a model call under a step, and a lone trace. */
async function seed(api) {
  const project = await api.createProject();
  const extra = { metadata: { thread_id: THREAD } };
  const [failed, good, lone] = await api.sendRuns(project, [
    { extra, error: "Timed out", scores: { tone: 0 } },
    { extra, tags: ["vip"], inputs: { question: "订单在哪里" }, scores: { tone: 1 } },
    { outputs: usage(5) },
  ]);
  const step = randomUUID();
  const [, model] = await api.sendRuns(project, [
    { id: step, name: "step", parent_run_id: good },
    { name: "model", run_type: "llm", parent_run_id: step, trace_id: good, outputs: usage(10) },
  ]);
  await api.createComposite(project, "quality", { tone: 1 });
  return { project_id: project.id, project, failed, good, lone, step, model };
}

test("runs and traces are read through v2", async ({ baseURL, api }) => {
  const { runs, traces } = checkedClient(baseURL);
  const { project_id, project, failed, good, lone, step, model } = await seed(api);
  const query = (more) => collect(runs.query({ project_ids: [project_id], page_size: 2, ...more }));

  expect(await query({ is_root: true })).toEqual([{ id: failed }, { id: good }, { id: lone }]);
  expect(
    await query({ has_error: true, selects: ["STATUS", "ERROR_PREVIEW", "TOTAL_COST"] }),
  ).toEqual([{ id: failed, status: "ERROR", error_preview: "Timed out", total_cost: null }]);
  expect(
    await query({ run_type: "LLM", trace_filter: 'has(tags, "vip")', selects: ["PARENT_RUN_IDS"] }),
  ).toEqual([{ id: model, parent_run_ids: [good, step] }]);
  const selects = ["METADATA", "FEEDBACK_STATS", "LATENCY_SECONDS", "PROJECT_ID", "RUN_TYPE"];
  expect(await runs.retrieve(good, { project_id, selects })).toMatchObject({
    project_id,
    run_type: "CHAIN",
    latency_seconds: 1,
    metadata: { thread_id: THREAD },
    feedback_stats: { quality: { avg: 1 } },
  });
  const { url } = await runs.getURL(good, { project_id, trace_id: good });
  expect(url).toBe(`${baseURL}${project.url}?run=${good}`);

  const withModel = traces.query({
    project_id,
    tree_filter: 'eq(name, "model")',
    selects: ["TOTAL_TOKENS"],
  });
  expect(await collect(withModel)).toMatchObject([
    { root_run: { id: good }, trace_aggregates: { total_tokens: 10 } },
  ]);
  expect((await traces.listRuns(good, { project_id })).items).toHaveLength(3);

  const [old] = await api.sendRuns(project, [{ start_time: "2026-01-01T00:00:00Z" }]);
  expect(await query({})).toHaveLength(5);
  expect(await query({ min_start_time: "2025-01-01T00:00:00Z" })).toHaveLength(6);
  expect(await query({ ids: [old] })).toEqual([{ id: old }]);
  await expect(query({ sem_filter: "angry" })).rejects.toThrow(/sem_filter: Steelyard does not/);
  await expect(query({ filter: "eq(name" })).rejects.toThrow(/At character/);
  const other = await api.createProject();
  await expect(runs.retrieve(good, { project_id: other.id })).rejects.toThrow(/not found/);
});

test("threads are read through v2 and the classic calls", async ({ baseURL, api }) => {
  const client = checkedClient(baseURL);
  const { threads } = client;
  const { project_id, failed, good } = await seed(api);
  const summary = { thread_id: THREAD, count: 2, total_tokens: 10 };

  expect(await collect(threads.query({ project_id, filter: 'has(tags, "vip")' }))).toMatchObject([
    {
      ...summary,
      first_inputs: "订单在哪里",
      last_error: "Timed out",
      feedback_stats: { quality: { n: 2, avg: 0.5 } },
    },
  ]);
  const turns = threads.listTraces(THREAD, {
    project_id,
    page_size: 1,
    selects: ["TURN_NUMBER", "LATENCY"],
  });
  expect(await collect(turns)).toEqual([
    { trace_id: good, turn_number: 1, latency: 1 },
    { trace_id: failed, turn_number: 2, latency: 1 },
  ]);
  expect(
    await threads.stats(THREAD, { session_id: project_id, selects: ["TURNS", "LATENCY_P50"] }),
  ).toEqual({
    turns: 2,
    latency_p50_seconds: 1,
  });
  const select = ["THREAD_COUNT", "TRACE_COUNT", "ERROR_RATE"];
  const totals = { thread_count: 1, trace_count: 2, error_rate: 0.5 };
  expect(
    await threads.aggregateStats({ project_id, select, stride: { unit: "HOUR", value: 1 } }),
  ).toMatchObject({
    ...totals,
    buckets: [totals],
  });

  const projectId = project_id;
  expect(await collect(client.readThread({ projectId, threadId: THREAD }))).toMatchObject([
    { id: good },
    { id: failed },
  ]);
  expect(await client.listThreads({ projectId })).toMatchObject([{ thread_id: THREAD, count: 2 }]);
  expect(await collect(client.listGroupRuns({ projectId, groupBy: "conversation" }))).toMatchObject(
    [summary],
  );
});

test("statistics count a model call once, and search finds Chinese", async ({ baseURL, api }) => {
  const client = checkedClient(baseURL);
  const { project_id: projectId, good } = await seed(api);
  const stats = (more) => client.getRunStats({ projectIds: [projectId], ...more });
  expect(await stats({})).toMatchObject({
    run_count: 5,
    error_rate: 0.2,
    latency_p50: 1,
    total_tokens: 15,
    feedback_stats: { quality: { n: 2, avg: 0.5, min: 0, max: 1 } },
  });
  expect(await stats({ filter: 'neq(name, "step")' })).toMatchObject({
    run_count: 4,
    total_tokens: 15,
  });
  expect(await stats({ runType: "llm" })).toMatchObject({ run_count: 1, total_tokens: 10 });
  expect(await stats({ runType: "tool" })).toMatchObject({ run_count: 0, latency_p50: null });
  expect(await client.readProject({ projectId, includeStats: true })).toMatchObject({
    total_tokens: 15,
  });
  expect(await collect(client.listRuns({ projectId, query: "订单" }))).toMatchObject([
    { id: good },
  ]);
  expect(await client.readRun(good)).toMatchObject({ total_tokens: 10 });
  expect(await collect(client.listFeedback({ runIds: [good] }))).toHaveLength(2);
});

test("projects are managed through v2", async ({ baseURL }) => {
  const { sessions } = checkedClient(baseURL);
  const family = randomUUID();
  const made = await sessions.createV2({ type: "PROJECT", name: `${family} b` });
  await sessions.createV2({ type: "PROJECT", name: `${family} a` });
  await sessions.updateV2(made.id, { description: "Second" });
  const listed = sessions.listV2({
    name_contains: family,
    sort_by: "NAME",
    sort_order: "asc",
    page_size: 1,
  });
  expect(await collect(listed)).toMatchObject([{ name: `${family} a` }, { description: "Second" }]);
  expect(await sessions.retrieveV2(made.id, { include_stats: true })).toMatchObject({
    run_count: 0,
  });
  await sessions.delete(made.id);
  await expect(sessions.retrieve(made.id)).rejects.toThrow(/not found/);
});

test("feedback configs are kept, also when they come with feedback", async ({
  baseURL,
  api,
  request,
}) => {
  const client = checkedClient(baseURL);
  const [key, inline] = [randomUUID(), randomUUID()];
  const range = (min, max) => ({ type: "continuous", min, max });
  const offered = async () =>
    (await (await request.get("/api/ui/feedback-configs")).json()).filter((one) =>
      [key, inline].includes(one.key),
    );

  await client.createFeedbackConfig({
    feedbackKey: key,
    feedbackConfig: range(1, 5),
    isLowerScoreBetter: true,
  });
  expect(await offered()).toEqual([{ key, min: 1, max: 5, lowerIsBetter: true }]);
  await client.updateFeedbackConfig(key, {
    feedbackConfig: { type: "categorical", categories: [{ value: 0 }, { value: 1 }] },
  });
  await client.addFeedbackCategories(key, [{ value: 4, label: "worst" }]);
  await client.removeFeedbackCategories(key, [0]);
  expect(await offered()).toEqual([{ key, min: 1, max: 4, lowerIsBetter: true }]);
  expect(await collect(client.listFeedbackConfigs({ feedbackKeys: [key] }))).toHaveLength(1);
  await client.deleteFeedbackConfig(key);

  const project = await api.createProject();
  const [id] = await api.sendRuns(project, [{}]);
  for (const max of [10, 20]) {
    await client.createFeedback(id, inline, {
      score: 3,
      sessionId: project.id,
      feedbackConfig: range(0, max),
    });
  }
  expect(await offered()).toEqual([{ key: inline, min: 0, max: 10, lowerIsBetter: false }]);
  await client.deleteFeedbackConfig(inline);
});

test("a presigned URL gives one piece of feedback, within its scale and its time", async ({
  baseURL,
  api,
  request,
}) => {
  const client = checkedClient(baseURL);
  const [id] = await api.sendRuns(await api.createProject(), [{}]);
  const key = randomUUID();
  const feedbackConfig = { type: "continuous", min: 0, max: 1 };
  const { url } = await client.createPresignedFeedbackToken(id, key, { feedbackConfig });
  const given = () => collect(client.listFeedback({ runIds: [id] }));

  await request.head(`${url}?score=1`);
  for (const query of ["?score=2", "?score=", ""])
    expect((await request.get(url + query)).status()).toBe(422);
  expect(await given()).toEqual([]);
  await request.get(`${url}?score=1`);
  await request.get(`${url}?score=0`);
  await request.post(url, { data: { score: null, comment: "Too slow" } });
  expect(await given()).toMatchObject([{ key, score: 0, comment: "Too slow" }]);

  const expired = await client.createPresignedFeedbackToken(id, key, {
    expiration: "2026-01-01T00:00:00Z",
  });
  expect((await request.get(`${expired.url}?score=1`)).status()).toBe(410);
  expect(await collect(client.listPresignedFeedbackTokens(id))).toMatchObject([{ url }, expired]);
});

test("a route that is not supported says so in JSON, at every prefix", async ({
  baseURL,
  request,
}) => {
  for (const prefix of ["", "/api", "/api/v1"]) {
    const client = sdkClient(baseURL, { prefix });
    const { id } = await client.createDataset(crypto.randomUUID());
    await expect(client.shareDataset(id)).rejects.toThrow(/no route for PUT.*public links/);
    await expect(
      client.createComparativeExperiment({
        name: "a",
        experimentIds: [id],
        referenceDatasetId: id,
      }),
    ).rejects.toThrow(/does not support pairwise/);
    expect((await request.get(`${prefix}/feedback-configs`)).status()).toBe(200);
    expect((await request.post(`${prefix}/otel/v1/traces`, { data: {} })).status()).toBe(200);
  }
  for (const path of ["/v1/metrics", "/v2/sql/query", "/api/v2/datasets"]) {
    expect((await (await request.post(path)).json()).detail).toContain("has no route");
  }
  expect(await (await request.get("/api/openapi.json")).json()).toMatchObject({ openapi: "3.1.0" });
});
