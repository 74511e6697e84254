import { resumeBackfill } from "@/lib/evaluations/backfill";
import { evaluatorRoute } from "@/lib/langsmith/evaluator-route";
import { getBackfill } from "@/lib/langsmith/evaluators";

export const POST = evaluatorRoute((_, id) => resumeBackfill(id).then(() => getBackfill(id)));
