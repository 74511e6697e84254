import { posted } from "@/lib/http/posted";
import { queryRuns, runQuerySchema } from "@/lib/langsmith/run-query";

export const POST = posted(runQuerySchema, queryRuns);
