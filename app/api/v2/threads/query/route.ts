import { posted } from "@/lib/http/posted";
import { queryThreads, threadsQuerySchema } from "@/lib/langsmith/v2/threads";

export const POST = posted(threadsQuerySchema, queryThreads);
