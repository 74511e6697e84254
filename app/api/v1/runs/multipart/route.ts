import { json, route } from "@/lib/http/route";
import { ingestMultipart } from "@/lib/langsmith/ingest";

export const POST = route(async (request) => json(await ingestMultipart(request), { status: 202 }));
