// Walks the build's own lists of routes, pages and actions. The lists below are all the exceptions,
// so that a new route or action which lets too much through fails here.
import { randomUUID } from "node:crypto";
import { fillIn, listActions, readManifest } from "./support/caller";
import { test } from "./support/team";
import { expect } from "./support/test";

const PUBLIC = [
  "GET /api/health",
  "GET /api/v1/info",
  "GET /icon.svg",
  "GET /join",
  "GET /sign-in",
  "POST /api/auth/join",
  "POST /api/auth/sign-in",
  "GET /api/v1/feedback/tokens/[id]",
  "POST /api/v1/feedback/tokens/[id]",
];
const POSTED_QUERIES = [
  "POST /api/v1/charts/agreement",
  "POST /api/v1/charts/check",
  "POST /api/v1/charts/compare",
  "POST /api/v1/charts/labels",
  "POST /api/v1/charts/series",
  "POST /api/v1/runs/group",
  "POST /api/v1/runs/query",
  "POST /api/v1/runs/stats",
  "POST /api/v2/runs/query",
  "POST /api/v2/threads/query",
  "POST /api/v2/threads/stats",
  "POST /api/v2/traces/query",
];
const DATASET_QUERIES = [
  "POST /api/v1/datasets/[id]/runs",
  "POST /api/v2/datasets/[id]/experiment-runs",
];
const SENDING = [
  "POST /api/v1/runs",
  "POST /api/v1/runs/batch",
  "POST /api/v1/runs/multipart",
  "PATCH /api/v1/runs/[id]",
  "POST /api/v1/feedback",
  "POST /api/v1/feedback/tokens",
  "POST /api/v1/otel/v1/logs",
  "POST /api/v1/otel/v1/traces",
  "POST /v1/logs",
  "POST /v1/traces",
];
const PROJECT_READS = [
  ...POSTED_QUERIES,
  "GET /api/v1/feedback",
  "GET /api/v1/feedback/[id]",
  "GET /api/v1/runs/[id]",
  "GET /api/v1/runs/[id]/attachment",
  "GET /api/v1/sessions",
  "GET /api/v1/sessions/[id]",
  "GET /api/v2/runs/[id]",
  "GET /api/v2/runs/[id]/url",
  "GET /api/v2/sessions",
  "GET /api/v2/sessions/[id]",
  "GET /api/v2/threads/[id]/stats",
  "GET /api/v2/threads/[id]/traces",
  "GET /api/v2/traces/[id]/runs",
];
const FEEDBACK_EDITS = ["PATCH /api/v1/feedback/[id]", "DELETE /api/v1/feedback/[id]"];
const ADMIN_CALLS = [
  "GET /api/ui/api-keys",
  "GET /api/ui/api-keys/projects",
  "GET /api/ui/team",
  "POST /api/v1/evaluators/connections",
  "PATCH /api/v1/evaluators/connections/[id]",
  "DELETE /api/v1/evaluators/connections/[id]",
];
const ADMIN_ACTIONS = [
  "allowDestinationAction",
  "cancelInvitationAction",
  "createKeyAction",
  "deleteConnectionAction",
  "deleteDestinationAction",
  "deletePriceAction",
  "inviteAction",
  "removeMemberAction",
  "resetLinkAction",
  "revokeKeyAction",
  "saveConnectionAction",
  "saveDestinationAction",
  "savePriceAction",
  "setRoleAction",
  "setupLinkAction",
];

// A first call loads each route's code.
test.slow();

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const SIGN_OUT = "POST /api/auth/sign-out";

/** Signing out is left out, since the walk needs its sign-ins. */
const listCalls = () =>
  Object.values<string>(readManifest("app-path-routes-manifest.json"))
    .flatMap((pattern) => METHODS.map((method) => `${method} ${pattern}`))
    .filter((call) => call !== SIGN_OUT);

/** The calls that were not turned away. Bodies are invalid, so that nothing changes. */
async function reachedBy(caller, calls = listCalls()) {
  const reached = new Set<string>();
  const waiting = [...calls];
  async function make(call: string) {
    const [method, pattern] = call.split(" ");
    const response = await caller.send(method, fillIn(pattern), method === "GET" ? undefined : 0);
    await response.arrayBuffer();
    const toSignIn = response.headers.get("location")?.startsWith("/sign-in");
    if (![401, 403].includes(response.status) && !toSignIn) reached.add(call);
  }
  while (waiting.length > 0) await Promise.all(waiting.splice(0, 25).map(make));
  return [...reached].sort();
}

const sorted = (...lists: string[][]) => [...new Set(lists.flat())].sort();

test("a stranger or a wrong key reaches only what is public", async ({ team }) => {
  expect(listCalls().length).toBeGreaterThan(400);
  const revoked = await team.key("full");
  await team.admin.act("revokeKeyAction", revoked.id);
  for (const caller of [team.stranger, revoked])
    expect(await reachedBy(caller)).toEqual(sorted(PUBLIC));
});

test("a viewer and a read-only key change nothing, and only an admin manages access", async ({
  team,
}) => {
  const writes = listCalls().filter((call) => !call.startsWith("GET "));
  const allowed = sorted(PUBLIC, POSTED_QUERIES, DATASET_QUERIES).filter((call) =>
    writes.includes(call),
  );
  for (const caller of [team.viewer, await team.key("read")]) {
    expect(await reachedBy(caller, writes)).toEqual(allowed);
    const tokens = await caller.send("GET", `/api/v1/feedback/tokens?run_id=${randomUUID()}`);
    expect(tokens.status).toBe(403);
  }
  const api = listCalls().filter((call) => / \/(api|metrics)/.test(call));
  for (const caller of [team.editor, await team.key("full")]) {
    const reached = await reachedBy(caller, api);
    expect(sorted(api.filter((call) => !reached.includes(call)))).toEqual(sorted(ADMIN_CALLS));
  }
});

test("limited keys reach only their lists", async ({ team }) => {
  const { id } = await team.project();
  for (const [key, lists] of [
    [await team.key("write"), [SENDING]],
    [await team.key("write", id), [SENDING]],
    [await team.key("read", id), [PROJECT_READS]],
    [await team.key("full", id), [SENDING, PROJECT_READS, FEEDBACK_EDITS]],
  ]) {
    expect(await reachedBy(key)).toEqual(sorted(PUBLIC, ...lists));
  }
});

test("every action checks its caller's role, on whichever page it is posted", async ({ team }) => {
  const actions = listActions();
  expect(actions.length).toBeGreaterThan(30);
  const key = await team.key("full");
  const refusal = /^(Only an admin may do this|A viewer may only read)\.$/;
  const forAdmins: string[] = [];
  for (const { id, name } of actions) {
    for (const page of [undefined, "/sign-in"]) {
      expect(await team.stranger.act(id, null, page), name).toEqual({ status: 401 });
      expect(await key.act(id, null, page), name).toEqual({ status: 403 });
      const { ok, message } = await team.viewer.act(id, null, page);
      expect([ok, refusal.test(message)], name).toEqual([false, name !== "changePasswordAction"]);
    }
    if (refusal.test((await team.editor.act(id, null)).message)) forAdmins.push(name);
  }
  expect(forAdmins.sort()).toEqual(sorted(ADMIN_ACTIONS));
});

test("each read of a project's key finds its own project, and nothing of another", async ({
  team,
}) => {
  const [project, other] = [await team.project(), await team.project()];
  const [own, foreign] = [await team.key("full", project.id), await team.key("full", other.id)];
  // One id serves as run, trace, thread and feedback, so that any route's path can take it.
  const id = randomUUID();
  const now = Date.now();
  const extra = { metadata: { thread_id: id } };
  const run = { id, trace_id: id, name: "run", start_time: now, end_time: now, extra };
  const attachments = { file: ["text/plain", { 0: 65 }] };
  await own.send("POST", "/api/v1/runs/batch", { post: [{ ...run, attachments }] });
  await own.send("POST", "/api/v1/feedback", { id, run_id: id, key: "k", score: 0.4375 });

  const period = { start_time: new Date(now - 1000), end_time: new Date(now + 1000) };
  const series = { session_id: project.id, ...period, key: "k", bucket: "day", timezone: "UTC" };
  const body = { ...series, project_id: project.id, project_ids: [project.id], score: 1 };
  const ownBodies = {
    agreement: { session_id: project.id, key: "k", reference: "k" },
    compare: { session_id: project.id, key: "k", a: "", b: "" },
    check: { project: project.id, key: "k", min: 0 },
  };
  const query = `?project_id=${project.id}&session_id=${project.id}&selects=START_TIME`;
  for (const call of [...PROJECT_READS, ...FEEDBACK_EDITS]) {
    const [method, pattern] = call.split(" ");
    const isList = /(sessions|feedback)$/.test(pattern);
    const search = /attachment/.test(pattern)
      ? "?name=file"
      : /stats/.test(pattern)
        ? query.split("&selects")[0]
        : query;
    const path = fillIn(pattern, /sessions/.test(pattern) ? project.id : id) + search;
    const sent =
      method === "GET"
        ? undefined
        : {
            ...(ownBodies[pattern.split("/").at(-1)] ?? (/charts/.test(pattern) ? series : body)),
            ...(/group/.test(pattern) && { group_by: "thread_id" }),
          };
    const refused = await foreign.send(method, path, sent);
    if (isList) expect(await refused.text(), call).not.toContain(project.id);
    else expect(refused.status, call).toBe(404);
    const answered = await own.send(method, path, sent);
    const text = await answered.text();
    expect(answered.status, `${call}: ${text}`).toBe(200);
    if (isList) expect(text, call).toContain(project.id);
  }
  for (const criteria of [{}, { id: [id] }, { trace: id }]) {
    const found = async (key) =>
      (await (await key.send("POST", "/api/v1/runs/query", criteria)).json()).runs;
    expect([(await found(own)).length, (await found(foreign)).length]).toEqual([1, 0]);
  }
});
