import { json, route } from "@/lib/http/route";
import { ingestRun } from "@/lib/langsmith/ingest";

export const POST = route(async (request) =>
  json(await ingestRun(request, "post"), { status: 202 }),
);
