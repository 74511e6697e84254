// The routes that are answered without Next, whose routing takes longer than their work does.
import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { orNull } from "@/lib/base/errors";
import { canonicalPath } from "@/lib/platform/access/route-lists";
import { json, route } from "@/lib/platform/routes/route";
import { getTraceOfRun } from "@/lib/query/runs/trace";
import {
  ingestBatch,
  ingestFeedback,
  ingestMultipart,
  ingestRun,
} from "@/lib/wire/langsmith/ingest";
import { receiveTraces } from "@/lib/wire/otlp/receive";

const accepted = (ingest: (request: Request) => Promise<unknown>) =>
  route(async (request) => json(await ingest(request), { status: 202 }));

/** The POST routes that applications call all day. Their files under app/api export these. */
export const INGEST_ROUTES = {
  "/api/v1/runs": accepted((request) => ingestRun(request, "post")),
  "/api/v1/runs/batch": accepted(ingestBatch),
  "/api/v1/runs/multipart": accepted(ingestMultipart),
  "/api/v1/feedback": route(ingestFeedback),
  "/api/v1/otel/v1/traces": route(receiveTraces),
};

const HANDLERS = new Map(Object.entries(INGEST_ROUTES));
// Where exporters send by default.
HANDLERS.set(canonicalPath("/v1/traces"), INGEST_ROUTES["/api/v1/otel/v1/traces"]);

export const traceRoute = route((_, { id }: { id: string }) => orNull(getTraceOfRun(id)));
const TRACE_PATH = /^\/api\/ui\/runs\/([\w-]+)\/trace$/;

function answer(request: IncomingMessage): Promise<Response> | undefined {
  const { method, url = "", headers } = request;
  const path = canonicalPath(url.split("?", 1)[0] ?? "");
  const asked = (body?: object) =>
    new Request(`http://localhost${url}`, { method, headers, body, duplex: "half" } as RequestInit);
  if (method === "POST") {
    return HANDLERS.get(path)?.(asked(Readable.toWeb(request)), { params: Promise.resolve({}) });
  }
  const id = method === "GET" && TRACE_PATH.exec(path)?.[1];
  return id ? traceRoute(asked(), { params: Promise.resolve({ id }) }) : undefined;
}

/** Whether the request was for one of these. */
export async function serveDirectly(request: IncomingMessage, response: ServerResponse) {
  const answered = await answer(request);
  if (!answered) return false;
  const body = Buffer.from(await answered.arrayBuffer());
  response.writeHead(answered.status, Object.fromEntries(answered.headers)).end(body);
  return true;
}
