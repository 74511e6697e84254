import assert from "node:assert/strict";
import { type BenchRun, type Dataset, KEYS } from "./dataset";
import { post, send } from "./http";
import { report, throughput } from "./measure";
import { server } from "./server";

export interface Target {
  origin: string;
  projectId: string;
  data: Dataset;
}

export const SENDERS = 4;
/** About the 500 operations that the SDKs put in a request. */
export const TRACES_PER_REQUEST = 160;

export const part = (name: string, value: unknown) =>
  `--edge\r\nContent-Disposition: form-data; name="${name}"\r\nContent-Type: application/json\r\n\r\n${JSON.stringify(value)}\r\n`;

export function runParts(run: BenchRun, projectId: string): string {
  const main = {
    id: run.id,
    trace_id: run.traceId,
    parent_run_id: run.parentId,
    reference_example_id: run.exampleId,
    name: run.name,
    run_type: run.type,
    start_time: new Date(run.start).toISOString(),
    end_time: run.end,
    session_id: projectId,
  };
  const name = `post.${run.id}`;
  return (
    part(name, main) +
    part(`${name}.inputs`, run.inputs) +
    part(`${name}.outputs`, run.outputs) +
    part(`${name}.extra`, { metadata: run.metadata })
  );
}

export async function sendParts(origin: string, parts: string[]): Promise<number> {
  const reply = await send("POST", `${origin}/api/v1/runs/multipart`, {
    type: "multipart/form-data; boundary=edge",
    content: `${parts.join("")}--edge--\r\n`,
  });
  assert.deepEqual(reply, { refused: [] });
  return parts.length;
}

export async function newTarget(
  origin: string,
  data: Dataset,
  name = `benchmark ${data.series}`,
): Promise<Target> {
  const { id } = await post<{ id: string }>(`${origin}/api/v1/sessions?upsert=true`, { name });
  return { origin, projectId: id, data };
}

export function tracesIn(data: Dataset, request: number): number[] {
  const first = request * TRACES_PER_REQUEST;
  return Array.from(
    { length: Math.min(TRACES_PER_REQUEST, data.size - first) },
    (_, n) => first + n,
  );
}

export const requestsFor = (data: Dataset) => Math.ceil(data.size / TRACES_PER_REQUEST);

export function sendRuns({ origin, projectId, data }: Target, request: number): Promise<number> {
  const runs = tracesIn(data, request).flatMap((trace) => data.runsOf(trace));
  return sendParts(
    origin,
    runs.map((run) => runParts(run, projectId)),
  );
}

export const feedbackParts = (data: Dataset, trace: number) =>
  KEYS.map((key, index) => {
    const id = data.idOf(trace, 16 + index);
    return part(`feedback.${id}`, {
      id,
      run_id: data.idOf(trace),
      key,
      score: data.scoreOf(trace, index),
    });
  });

export async function load(target: Target): Promise<void> {
  const { origin, data } = target;
  await throughput("Ingest, multipart: runs", requestsFor(data), SENDERS, (request) =>
    sendRuns(target, request),
  );
  report("The copy is behind by", `${(await server.drain("copy")).toFixed(1)} s`);
  await throughput("Feedback, in batches", requestsFor(data), SENDERS, (request) =>
    sendParts(
      origin,
      tracesIn(data, request).flatMap((trace) => feedbackParts(data, trace)),
    ),
  );
  report(
    "The search index catches up in",
    `${Math.round(await server.drain("search_index", 1000))} s`,
  );
}

export async function singleFeedback({ origin, data }: Target): Promise<void> {
  for (const senders of [1, 8]) {
    await throughput(`Feedback, singly, ${senders} at a time`, 1500, senders, async (request) => {
      const feedback = {
        run_id: data.idOf((request * 7919) % data.size),
        key: "thumbs",
        score: request % 2,
      };
      const stored = await post<{ score: number }>(`${origin}/api/v1/feedback`, feedback);
      assert.equal(stored.score, feedback.score);
      return 1;
    });
  }
}
