import { posted } from "@/lib/http/posted";
import { queryRunsV2, runsQuerySchema } from "@/lib/langsmith/v2/runs";

export const POST = posted(runsQuerySchema, queryRunsV2);
