import { posted } from "@/lib/http/posted";
import { readThreadTotals, threadTotalsSchema } from "@/lib/langsmith/v2/threads";

export const POST = posted(threadTotalsSchema, readThreadTotals);
