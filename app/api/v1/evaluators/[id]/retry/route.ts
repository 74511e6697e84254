import { parse } from "@/lib/errors";
import { retryEvaluations, retrySchema } from "@/lib/evaluations/log";
import { evaluatorRoute, readFields } from "@/lib/langsmith/evaluator-route";

export const POST = evaluatorRoute(async (request, id) => ({
  queued: await retryEvaluations(id, parse(retrySchema, await readFields(request)).runIds),
}));
