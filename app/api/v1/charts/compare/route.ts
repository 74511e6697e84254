import { posted } from "@/lib/platform/routes/posted";
import { compareQuerySchema, queryComparison } from "@/lib/wire/langsmith/compare";

export const POST = posted(compareQuerySchema, queryComparison);
