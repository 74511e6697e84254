import { parse } from "@/lib/base/errors";
import { readJsonBody } from "@/lib/platform/http/body";
import { originOf, route } from "@/lib/platform/routes/route";
import { queryResults, resultsQuerySchema } from "@/lib/wire/langsmith/datasets/results";

export const POST = route<{ id: string }>(async (request, { id }) =>
  queryResults(id, parse(resultsQuerySchema, await readJsonBody(request)), originOf(request)),
);
