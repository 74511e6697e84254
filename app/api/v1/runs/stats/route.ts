import { posted } from "@/lib/http/posted";
import { readRunStats, runStatsSchema } from "@/lib/langsmith/run-stats";

export const POST = posted(runStatsSchema, readRunStats);
