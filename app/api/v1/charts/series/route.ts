import { posted } from "@/lib/http/posted";
import { querySeries, seriesQuerySchema } from "@/lib/langsmith/series";

export const POST = posted(seriesQuerySchema, querySeries);
