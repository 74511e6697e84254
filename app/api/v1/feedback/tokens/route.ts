import { readJsonBody } from "@/lib/http/body";
import { readWithOrigin } from "@/lib/http/posted";
import { originOf, route } from "@/lib/http/route";
import { issueTokens, queryTokens, tokenQuerySchema } from "@/lib/langsmith/feedback-tokens";

export const GET = readWithOrigin(tokenQuerySchema, queryTokens);

export const POST = route(async (request) =>
  issueTokens(await readJsonBody(request), originOf(request)),
);
