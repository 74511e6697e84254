import { readWithOrigin } from "@/lib/http/posted";
import { listTraceRuns, traceRunsSchema } from "@/lib/langsmith/v2/runs";

export const GET = readWithOrigin(traceRunsSchema, listTraceRuns, ["selects"]);
