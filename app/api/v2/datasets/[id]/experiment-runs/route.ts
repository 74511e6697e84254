import { parse } from "@/lib/base/errors";
import { readJsonBody } from "@/lib/platform/http/body";
import { originOf, route } from "@/lib/platform/routes/route";
import { queryResultsV2, resultsV2Schema } from "@/lib/wire/langsmith/datasets/results";

export const POST = route<{ id: string }>(async (request, { id }) =>
  queryResultsV2(id, parse(resultsV2Schema, await readJsonBody(request)), originOf(request)),
);
