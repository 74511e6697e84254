import { deleteFeedback, updateFeedback } from "@/lib/feedback/edit";
import { getFeedback } from "@/lib/feedback/list";
import { readText } from "@/lib/http/body";
import { route } from "@/lib/http/route";
import { membersOf } from "@/lib/json/read";
import { toWireFeedback } from "@/lib/langsmith/feedback";
import { readFeedbackChanges } from "@/lib/langsmith/read-feedback";

export const GET = route<{ id: string }>(async (_, { id }) =>
  toWireFeedback(await getFeedback(id)),
);

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  await updateFeedback(id, readFeedbackChanges(membersOf(await readText(request))));
  return toWireFeedback(await getFeedback(id));
});

export const DELETE = route<{ id: string }>((_, { id }) => deleteFeedback(id).then(() => ({ id })));
