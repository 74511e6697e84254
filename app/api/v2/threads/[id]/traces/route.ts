import { readWithOrigin } from "@/lib/http/posted";
import { listThreadTraces, threadTracesSchema } from "@/lib/langsmith/v2/threads";

export const GET = readWithOrigin(threadTracesSchema, listThreadTraces, ["selects"]);
