import { readWithOrigin } from "@/lib/http/posted";
import { getRunV2, runSchema } from "@/lib/langsmith/v2/runs";

export const GET = readWithOrigin(runSchema, getRunV2, ["selects"]);
