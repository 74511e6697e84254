import { parse } from "@/lib/errors";
import { queryOf, route } from "@/lib/http/route";
import { FEEDBACK_LISTS, feedbackQuerySchema, queryFeedback } from "@/lib/langsmith/feedback";
import { receiptFor } from "@/lib/langsmith/feedback-receipt";
import { ingestFeedback } from "@/lib/langsmith/ingest";

export const GET = route((request) =>
  queryFeedback(parse(feedbackQuerySchema, queryOf(request, FEEDBACK_LISTS))),
);

export const POST = route(async (request) => receiptFor(await ingestFeedback(request)));
