import { posted } from "@/lib/http/posted";
import { queryTraces, tracesQuerySchema } from "@/lib/langsmith/v2/runs";

export const POST = posted(tracesQuerySchema, queryTraces);
