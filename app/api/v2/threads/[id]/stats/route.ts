import { read } from "@/lib/http/route";
import { readThreadStats, threadStatsSchema } from "@/lib/langsmith/v2/threads";

export const GET = read(threadStatsSchema, readThreadStats, ["selects"]);
