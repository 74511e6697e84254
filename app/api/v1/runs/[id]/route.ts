import { json, originOf, route } from "@/lib/http/route";
import { ingestRun } from "@/lib/langsmith/ingest";
import { getWireRun } from "@/lib/langsmith/runs";

export const GET = route<{ id: string }>((request, { id }) => getWireRun(id, originOf(request)));

export const PATCH = route<{ id: string }>(async (request, { id }) =>
  json(await ingestRun(request, "patch", id), { status: 202 }),
);
