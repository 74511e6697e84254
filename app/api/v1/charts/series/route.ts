import { parse } from "@/lib/errors";
import { readJsonBody } from "@/lib/http/body";
import { route } from "@/lib/http/route";
import { querySeries, seriesQuerySchema } from "@/lib/langsmith/series";

export const POST = route(async (request) =>
  querySeries(parse(seriesQuerySchema, await readJsonBody(request))),
);
