import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { expect } from "@playwright/test";
import { envSnippet } from "../../components/projects/snippets";
import { LIMITS } from "../../lib/base/limits";
import { callerAt } from "../support/caller";
import { test } from "../support/servers";
import { freePort } from "../support/team";
import { NEEDS_PYTHON, PYTHON, terminalAt } from "./run";

test.skip(!PYTHON, NEEDS_PYTHON);

const start = (origin: string, file: string, project: string) =>
  terminalAt(origin)(
    "python",
    readFileSync(`e2e/python/${file}`, "utf8"),
    envSnippet(origin, project),
  );

test("the SDK traces, scores and queries", async ({ baseURL }) => {
  expect((await start(baseURL, "calls.py", randomUUID())).stderr).toBe("");
});

/** Uploads that never end, which keep the server busy until the result is called. */
async function occupy(origin: string, count: number) {
  const uploads = Array.from({ length: count }, () => {
    const upload = request(`${origin}/runs/batch`, { method: "POST" });
    upload.on("error", () => {}).write("{");
    return upload;
  });
  const metrics = async () => (await fetch(`${origin}/metrics`)).text();
  await expect.poll(metrics).toContain(`steelyard_ingests_in_flight ${count}\n`);
  return () => uploads.map((upload) => upload.destroy());
}

async function startSender(origin: string) {
  const done = start(origin, "send_when_told.py", "patient");
  let printed = "";
  done.child.stdout.on("data", (text) => {
    printed += text;
  });
  await expect.poll(() => printed).toContain("ready");
  return {
    send: () => done.child.stdin.end("\n"),
    refused: (times: number) =>
      expect
        .poll(() => printed.match(/" 503 /g)?.length ?? 0, { timeout: 60_000 })
        .toBeGreaterThanOrEqual(times),
    async expectStored() {
      await done;
      const { send } = callerAt(origin);
      const [{ id }] = await (await send("GET", "/api/v1/sessions?name=patient")).json();
      const { runs } = await (await send("POST", "/api/v1/runs/query", { session: [id] })).json();
      expect(runs).toMatchObject([
        { inputs: { question: "Still there?" }, outputs: { answer: "Yes." } },
      ]);
    },
  };
}

test("a trace outlasts an overload that takes all of the SDK's retries", async ({ steelyard }) => {
  test.slow();
  const origin = await steelyard().ready();
  const sender = await startSender(origin);
  const release = await occupy(origin, LIMITS.ingestsInFlight);
  sender.send();
  await sender.refused(3);
  release();
  await sender.expectStored();
});

test("a trace outlasts a restart", async ({ steelyard }) => {
  test.slow();
  const port = String(await freePort());
  const server = steelyard("--port", port);
  const origin = await server.ready();
  const sender = await startSender(origin);
  const release = await occupy(origin, 1);
  const stopped = server.stop();
  await expect.poll(async () => (await fetch(`${origin}/api/health`)).status).toBe(503);
  sender.send();
  await sender.refused(1);
  release();
  await stopped;
  await steelyard("--port", port).ready();
  await sender.expectStored();
});
