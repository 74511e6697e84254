import { parse } from "@/lib/errors";
import { deleteEvaluator } from "@/lib/evaluators/delete";
import { updateEvaluator } from "@/lib/evaluators/save";
import { definitionSchema } from "@/lib/evaluators/schema";
import { evaluatorRoute, readFields } from "@/lib/langsmith/evaluator-route";
import { getEvaluatorWithActivity, patchEvaluator } from "@/lib/langsmith/evaluators";

export const GET = evaluatorRoute((_, id) => getEvaluatorWithActivity(id));

export const PATCH = evaluatorRoute(async (request, id) =>
  patchEvaluator(id, await readFields(request)),
);

export const PUT = evaluatorRoute(async (request, id) =>
  updateEvaluator(id, parse(definitionSchema, await readFields(request))),
);

export const DELETE = evaluatorRoute((_, id) => deleteEvaluator(id).then(() => ({ id })));
