import { parse } from "@/lib/errors";
import { queryOf, route } from "@/lib/http/route";
import { FEEDBACK_LISTS, feedbackQuerySchema, queryFeedback } from "@/lib/langsmith/feedback";
import { INGEST_ROUTES } from "@/lib/server/ingest-routes";

export const GET = route((request) =>
  queryFeedback(parse(feedbackQuerySchema, queryOf(request, FEEDBACK_LISTS))),
);

export const POST = INGEST_ROUTES["/api/v1/feedback"];
