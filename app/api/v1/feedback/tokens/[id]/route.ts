import { forAnySite, preflight } from "@/lib/http/any-site";
import { readText } from "@/lib/http/body";
import { read, route } from "@/lib/http/route";
import { membersOf } from "@/lib/json/read";
import { linkFeedbackSchema, redeemByLink, redeemByPost } from "@/lib/langsmith/feedback-tokens";

export const GET = forAnySite(read(linkFeedbackSchema, redeemByLink));

// Otherwise Next would answer it with GET, and a link checker would give feedback.
export const HEAD = route(() => new Response());

export const POST = forAnySite(
  route<{ id: string }>(async (request, { id }) =>
    redeemByPost(id, membersOf(await readText(request))),
  ),
);

export const OPTIONS = forAnySite(route(preflight));
