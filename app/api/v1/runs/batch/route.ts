import { json, route } from "@/lib/http/route";
import { ingestBatch } from "@/lib/langsmith/ingest";

export const POST = route(async (request) => json(await ingestBatch(request), { status: 202 }));
