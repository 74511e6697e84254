import { parse } from "@/lib/base/errors";
import { INGEST_ROUTES } from "@/lib/host/server/direct-routes";
import { queryOf, route } from "@/lib/platform/routes/route";
import { FEEDBACK_LISTS, feedbackQuerySchema, queryFeedback } from "@/lib/wire/langsmith/feedback";

export const GET = route((request) =>
  queryFeedback(parse(feedbackQuerySchema, queryOf(request, FEEDBACK_LISTS))),
);

export const POST = INGEST_ROUTES["/api/v1/feedback"];
