import { parse } from "@/lib/errors";
import { readBack } from "@/lib/feedback/list";
import { queryOf, route } from "@/lib/http/route";
import {
  FEEDBACK_LISTS,
  feedbackQuerySchema,
  queryFeedback,
  toWireFeedback,
} from "@/lib/langsmith/feedback";
import { ingestFeedback } from "@/lib/langsmith/ingest";

export const GET = route((request) =>
  queryFeedback(parse(feedbackQuerySchema, queryOf(request, FEEDBACK_LISTS))),
);

export const POST = route(async (request) =>
  toWireFeedback(await readBack(await ingestFeedback(request))),
);
