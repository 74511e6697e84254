import { resumeBackfill } from "@/lib/evaluations/backfill";
import { evaluatorRoute, getBackfill } from "@/lib/langsmith/evaluators";

export const POST = evaluatorRoute((_, id) => resumeBackfill(id).then(() => getBackfill(id)));
