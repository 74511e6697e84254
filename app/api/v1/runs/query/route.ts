import { parse } from "@/lib/errors";
import { readJsonBody } from "@/lib/http/body";
import { originOf, route } from "@/lib/http/route";
import { queryRuns, runQuerySchema } from "@/lib/langsmith/run-query";

export const POST = route(async (request) =>
  queryRuns(parse(runQuerySchema, await readJsonBody(request)), originOf(request)),
);
