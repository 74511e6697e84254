import { cancelBackfill } from "@/lib/evaluations/backfill";
import { evaluatorRoute, readFields } from "@/lib/langsmith/evaluator-route";
import { getBackfill, postBackfill } from "@/lib/langsmith/evaluators";

export const GET = evaluatorRoute((_, id) => getBackfill(id));

export const POST = evaluatorRoute(async (request, id) =>
  postBackfill(id, await readFields(request)),
);

export const DELETE = evaluatorRoute((_, id) => cancelBackfill(id).then(() => getBackfill(id)));
