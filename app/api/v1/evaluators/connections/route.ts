import { listConnections } from "@/lib/features/evaluators/judge/connections";
import { evaluatorRoute, readFields } from "@/lib/wire/langsmith/evaluator-route";
import { postConnection } from "@/lib/wire/langsmith/evaluators";

export const GET = evaluatorRoute(() => listConnections());

export const POST = evaluatorRoute(async (request) => postConnection(await readFields(request)), {
  role: "admin",
});
