import { listEvaluatorSummaries } from "@/lib/evaluators/summary";
import { read } from "@/lib/http/route";
import { projectIdSchema } from "@/lib/projects/schema";
import { timezoneSchema } from "@/lib/time/zone";

export const GET = read(
  projectIdSchema.extend({ timezone: timezoneSchema }),
  ({ projectId, timezone }) => listEvaluatorSummaries(projectId, timezone),
);
