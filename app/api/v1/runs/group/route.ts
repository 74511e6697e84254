import { posted } from "@/lib/http/posted";
import { groupQuerySchema, queryGroups } from "@/lib/langsmith/threads";

export const POST = posted(groupQuerySchema, queryGroups);
