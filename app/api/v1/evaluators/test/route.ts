import { evaluatorRoute, readFields, testEvaluator } from "@/lib/langsmith/evaluators";

export const POST = evaluatorRoute(async (request) => testEvaluator(await readFields(request)));
