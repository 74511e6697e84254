import { readText } from "@/lib/http/body";
import { read, route } from "@/lib/http/route";
import { membersOf } from "@/lib/json/read";
import { linkFeedbackSchema, redeemByLink, redeemByPost } from "@/lib/langsmith/feedback-tokens";

export const GET = read(linkFeedbackSchema, redeemByLink);

// Otherwise Next would answer it with GET, and a link checker would give feedback.
export const HEAD = route(() => new Response());

export const POST = route<{ id: string }>(async (request, { id }) =>
  redeemByPost(id, membersOf(await readText(request))),
);
