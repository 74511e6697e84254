import { parse } from "@/lib/errors";
import { connectionSchema, listConnections, saveConnection } from "@/lib/judge/connections";
import { evaluatorRoute, readFields } from "@/lib/langsmith/evaluator-route";

export const GET = evaluatorRoute(listConnections);

export const POST = evaluatorRoute(
  async (request) => saveConnection(parse(connectionSchema, await readFields(request))),
  "admin",
);
