// Calls the public API's real routes, and holds every reply to the OpenAPI document.
import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { NIL } from "uuid";
import { beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { isForProjectKeys } from "@/lib/platform/access/route-lists";
import { asKeyOf } from "@/lib/platform/access/scope";
import { db } from "@/lib/platform/db/client";
import { route } from "@/lib/platform/routes/route";
import { listProjects } from "@/lib/query/projects/read";
import { newProject } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { openApiDocument } from "@/lib/wire/openapi/document";
import { GROUPS } from "@/lib/wire/openapi/groups";

useDatabase();

const ORIGIN = "http://localhost";
const { paths } = openApiDocument(ORIGIN);
const operations = Object.assign({}, ...Object.values(GROUPS));
const checked = new Set();

async function send(line, { id = "", query = "", body, params = {} } = {}) {
  const [method, path] = line.split(" ");
  const handlers = await import(resolve(`app${path.replace(/\{(\w+)\}/g, "[$1]")}/route.ts`));
  const request = new Request(`${ORIGIN}${path.replace("{id}", id)}?${query}`, {
    method,
    headers: body instanceof FormData ? {} : { "content-type": "application/json" },
    body: body instanceof FormData ? body : JSON.stringify(body),
  });
  return handlers[method](request, { params: Promise.resolve(id ? { id, ...params } : {}) });
}

/** The reply, which must have the documented status and shape. */
async function call(line, input) {
  const [method, path] = line.toLowerCase().split(" ");
  const response = await send(line, input);
  const text = await response.text();
  const documented = paths[path][method].responses[response.status];
  expect(documented, `${line}: ${text}`).toBeDefined();
  checked.add(line);
  const schema = documented.content["application/json"]?.schema;
  if (!schema) return text;
  const reply = JSON.parse(text);
  expect(z.fromJSONSchema(schema).safeParse(reply).error?.issues, line).toBeUndefined();
  // Parsing drops a field that the document does not know.
  const { reply: shape, spell } = operations[line];
  if (!spell && shape.safeParse) expect(shape.safeParse(reply).data, line).toMatchObject(reply);
  return reply;
}

// One id serves as run, trace, thread and feedback.
const id = randomUUID();
const now = Date.now();
const run = { id, trace_id: id, name: "run", start_time: now - 500, end_time: now };
let project: string;

beforeAll(async () => {
  project = (await call("POST /api/v1/sessions", { body: { name: "own" } })).id;
  const said = { inputs: { q: "a" }, outputs: { a: "b" }, extra: { metadata: { thread_id: id } } };
  const attachments = { file: ["text/plain", { 0: 65 }] };
  const post = [{ ...run, ...said, session_id: project, attachments }];
  await call("POST /api/v1/runs/batch", { body: { post } });
  await call("POST /api/v1/feedback", { body: { id, run_id: id, key: "k", score: 0.5 } });
});

/** All that a route lets its caller select, as the document lists it. */
function selectable(line, name) {
  const [method, path] = line.toLowerCase().split(" ");
  const { parameters, requestBody } = paths[path][method];
  const schema = requestBody
    ? requestBody.content["application/json"].schema.properties[name]
    : parameters.find((one) => one.name === name)?.schema;
  return schema?.items?.enum;
}

/** An input that finds the run, for any route that a project's key may call. */
function inputFor(line) {
  const [selects, select] = [selectable(line, "selects"), selectable(line, "select")];
  const session = { session_id: project };
  const period = { start_time: new Date(now - 1000), end_time: new Date(now + 1000) };
  const query = new URLSearchParams({ ...session, project_id: project, include_stats: "true" });
  for (const name of selects ?? []) query.append("selects", name);
  const ofCharts = {
    agreement: { ...session, key: "k", reference: "k", random_sample: true },
    compare: { ...session, key: "k", a: "", b: "" },
    check: { project, key: "k", min: 0 },
  }[line.split("/").at(-1)];
  const body = line.includes("charts")
    ? (ofCharts ?? { ...session, ...period, key: "k", bucket: "day", timezone: "UTC" })
    : {
        ...{ ...session, project_id: project, project_ids: [project], selects, select, score: 1 },
        ...(line.includes("group") && { group_by: "thread_id" }),
        stride: { unit: "DAY" },
      };
  return {
    id: line.includes("{id}") ? (line.includes("sessions") ? project : id) : "",
    query: line.includes("attachment") ? "name=file" : query,
    body: line.startsWith("GET") ? undefined : body,
  };
}

test("a project's key reads its own project by every route open to it, and no other", async () => {
  const other = await newProject();
  const lines = Object.keys(operations).filter((line) =>
    isForProjectKeys(line.replace("{id}", NIL)),
  );
  expect(lines).toHaveLength(27);
  for (const line of lines) {
    const foreign = await asKeyOf(other.id, () => send(line, inputFor(line)));
    if (/(sessions|feedback)$/.test(line)) expect(await foreign.text()).not.toContain(project);
    else expect(foreign.status, line).toBe(404);
    await asKeyOf(project, () => call(line, inputFor(line)));
  }
  await asKeyOf(project, () => call("GET /api/v2/sessions", { query: "type=EXPERIMENT" }));
  await asKeyOf(project, () => call("POST /api/v1/runs/batch", { body: {} }));
  await asKeyOf(project, () => call("GET /api/v1/info"));
});

test("a route that forgets the key's project fails, and shows nothing", async () => {
  const answer = (read) =>
    asKeyOf(project, () => route(read)(new Request(`${ORIGIN}/api/v1/sessions`), {}));
  const forgetful = await answer(() => db().project.findMany());
  expect(forgetful.status).toBe(503);
  expect(await forgetful.text()).not.toContain(project);
  expect(await (await answer(listProjects)).json()).toMatchObject([{ id: project }]);
});

test("the other replies are as the document says", async () => {
  const session = { session_id: project };
  const query = `session_id=${project}`;
  await call("POST /api/v1/runs", { body: { ...run, ...session } });
  await call("PATCH /api/v1/runs/{id}", { id, body: { tags: ["a"] } });
  await call("POST /api/v1/feedback", { body: { run_id: id, key: "k", score: 1 } });
  await call("GET /api/openapi.json");

  const token = await call("POST /api/v1/feedback/tokens", {
    body: { run_id: id, feedback_key: "t" },
  });
  await call("GET /api/v1/feedback/tokens", { query: `run_id=${id}` });
  await call("GET /api/v1/feedback/tokens/{id}", { id: token.id, query: "score=1" });
  await call("POST /api/v1/feedback/tokens/{id}", { id: token.id, body: { score: 0 } });
  await call("GET /api/v1/feedback/keys", { query });
  await call("DELETE /api/v1/feedback/keys", { query: `${query}&key=t` });

  const config = { feedback_key: "k", feedback_config: { type: "continuous", min: 0, max: 1 } };
  await call("POST /api/v1/feedback-configs", { body: config });
  await call("PATCH /api/v1/feedback-configs", { body: config });
  await call("GET /api/v1/feedback-configs");
  await call("DELETE /api/v1/feedback-configs", { query: "feedback_key=k" });

  const formula = {
    feedback_key: "c",
    aggregation_type: "avg",
    formula_parts: [{ part_type: "weighted_key", key: "k", weight: 1 }],
  };
  const composite = {
    id: (await call("POST /api/v1/feedback/formulas", { body: { ...formula, ...session } })).id,
  };
  await call("GET /api/v1/feedback/formulas", { query });
  await call("GET /api/v1/feedback/formulas/{id}", composite);
  await call("PUT /api/v1/feedback/formulas/{id}", { ...composite, body: formula });
  await call("GET /api/v1/feedback", { query: `run=${id}` });
  await call("DELETE /api/v1/feedback/formulas/{id}", composite);

  const whole = {
    ...{ name: "w", level: "trace", aggregation: "min", pass_mark: 0.5, error_score: 0 },
    parts: [
      { key: "k", weight: 1, reduce: "last", if_missing: "skip", gate: 0.1 },
      { metric: "latency", weight: 1, min: 0, max: 2, lower_is_better: true, clamp: true },
    ],
  };
  const made = await call("POST /api/v1/composites", { body: { ...whole, ...session } });
  expect(await call("GET /api/v1/composites", { query })).toMatchObject([whole]);
  expect(await call("GET /api/v1/feedback/formulas", { query })).toEqual([]);
  expect(
    (await send("PUT /api/v1/feedback/formulas/{id}", { id: made.id, body: formula })).status,
  ).toBe(409);
  const body = { ...(await call("GET /api/v1/composites/{id}", made)), aggregation: "average" };
  expect(await call("PUT /api/v1/composites/{id}", { id: made.id, body })).toMatchObject({
    aggregation: "average",
    version: 2,
  });
  const refused = await send("PUT /api/v1/composites/{id}", {
    id: made.id,
    body: { ...body, aggregation: "sum" },
  });
  expect((await refused.json()).detail).toMatch(/^parts.0.if_missing: A sum cannot skip/);
  await call("DELETE /api/v1/composites/{id}", made);

  const code = { name: "e", type: "code", code: "function perform_eval(run) { return { e: 1 }; }" };
  const evaluator = {
    id: (await call("POST /api/v1/evaluators", { body: { ...code, ...session } })).id,
  };
  await call("GET /api/v1/evaluators", { query });
  await call("PUT /api/v1/evaluators/{id}", { ...evaluator, body: code });
  await call("POST /api/v1/evaluators/{id}/backfill", {
    ...evaluator,
    body: { start_time: new Date(now - 1000) },
  });
  for (const line of [
    "GET ",
    "PATCH ",
    "GET /logs",
    "POST /retry",
    "POST /try-now",
    "GET /backfill",
    "DELETE /backfill",
    "DELETE ",
  ]) {
    await call(line.replace(" ", " /api/v1/evaluators/{id}"), evaluator);
  }

  const model = {
    name: "m",
    provider: "openai",
    api_key: "k",
    base_url: "http://127.0.0.1:4519/v1",
  };
  const connection = {
    id: (await call("POST /api/v1/evaluators/connections", { body: model })).id,
  };
  await call("GET /api/v1/evaluators/connections");
  await call("PATCH /api/v1/evaluators/connections/{id}", { ...connection, body: { name: "n" } });
  await call("DELETE /api/v1/evaluators/connections/{id}", connection);

  const rubric = { name: "q", rubric_items: [{ feedback_key: "k" }] };
  const queue = { id: (await call("POST /api/v1/annotation-queues", { body: rubric })).id };
  await call("GET /api/v1/annotation-queues");
  for (const [line, body] of [
    ["GET "],
    ["PATCH ", rubric],
    ["POST /runs", [id]],
    ["POST /runs/by-key", [{ run_id: id }]],
    ["GET /runs"],
    ["GET /run/{index}"],
    ["GET /size"],
    ["DELETE /runs/{item}"],
    ["POST /items", { items: [{ run_id: id }] }],
    ["GET /items"],
    ["GET /items/count"],
    ["POST /items/delete", { run_ids: [id] }],
    ["DELETE "],
  ]) {
    const base = ` /api/v1${line.includes("items") ? "/platform" : ""}/annotation-queues/{id}`;
    await call(line.replace(" ", base), { ...queue, body, params: { index: "0", item: id } });
  }

  await call("GET /api/v1/config/schema");
  await call("GET /api/v1/config", { query: "project=own" });
  // JSON is YAML too.
  await call("POST /api/v1/config", { query: "project=own", body: { views: [{ name: "v" }] } });

  const dataset = { id: (await call("POST /api/v1/datasets", { body: { name: "d" } })).id };
  const fresh = { dataset_id: dataset.id, source_run_id: id, use_source_run_io: true };
  const example = await call("POST /api/v1/examples", { body: fresh });
  expect(example).toMatchObject({ inputs: { q: "a" }, outputs: { a: "b" } });
  const others = await call("POST /api/v1/examples/bulk", { body: [fresh, fresh] });
  const onDataset = { name: "trial", reference_dataset_id: dataset.id };
  const trial = (await call("POST /api/v1/sessions", { body: onDataset })).id;
  const tried = {
    id: randomUUID(),
    name: "t",
    session_id: trial,
    reference_example_id: example.id,
  };
  await call("POST /api/v1/runs", { body: tried });
  const form = (fields) => {
    const data = new FormData();
    for (const [name, value] of Object.entries(fields)) data.append(name, value);
    return data;
  };
  const parts = form({ [id]: "{}", [`${id}.inputs`]: "{}" });
  for (const [line, body, query] of [
    ["GET datasets"],
    ["POST datasets/upload", form({ file: "q\n1", input_keys: "q", name: "csv" })],
    ["GET datasets/{id}"],
    ["PATCH datasets/{id}", { borrows_from: project }],
    ["PUT datasets/{id}/tags", { as_of: "latest", tag: "t" }],
    ["GET datasets/{id}/version", undefined, "tag=t"],
    ["GET datasets/{id}/versions"],
    ["PUT datasets/{id}/splits", { split_name: "s", examples: [example.id] }],
    ["GET datasets/{id}/splits"],
    ["GET datasets/{id}/versions/diff", undefined, "from_version=t&to_version=latest"],
    ["POST datasets/{id}/runs", { session_ids: [trial] }],
    ["POST datasets/{id}/experiment-runs", { experiment_ids: [trial], selects: ["NAME"] }],
    ["POST platform/datasets/{id}/examples", parts],
    ["PATCH platform/datasets/{id}/examples", parts],
    ["GET examples", undefined, `dataset=${dataset.id}`],
    ["GET examples/{id}"],
    ["PATCH examples/{id}", { outputs: {} }],
    ["PATCH examples/bulk", others],
    ["DELETE examples/{id}"],
    ["DELETE examples", undefined, `example_ids=${others[0].id}`],
    ["POST platform/datasets/examples/delete", { example_ids: [id], hard_delete: true }],
    ["DELETE datasets/{id}"],
  ]) {
    const route = line.replace(" ", line.endsWith("-runs") ? " /api/v2/" : " /api/v1/");
    const subject = line.includes("{id}") ? (line.includes("datasets") ? dataset : example).id : "";
    const input = { id: subject, body, query };
    expect((await asKeyOf(project, () => send(route, input))).status, line).toBe(403);
    await call(route, input);
  }

  const second = { id: (await call("POST /api/v2/sessions", { body: { name: "second" } })).id };
  await call("PATCH /api/v2/sessions/{id}", { ...second, body: { description: "a" } });
  await call("PATCH /api/v1/sessions/{id}", { ...second, body: { description: "b" } });
  await call("DELETE /api/v1/sessions/{id}", second);

  // A new route must join the calls above. These need a file, a worker or a running server.
  const unchecked = Object.keys(operations).filter((line) => !checked.has(line));
  const elsewhere = /import|export|multipart|health|metrics|v1\/(traces|logs)|\/(test|resume)$/;
  expect(unchecked.filter((line) => !elsewhere.test(line))).toEqual([]);
});
