import { readWithOrigin } from "@/lib/http/posted";
import { getRunUrl, runUrlSchema } from "@/lib/langsmith/v2/runs";

export const GET = readWithOrigin(runUrlSchema, getRunUrl);
