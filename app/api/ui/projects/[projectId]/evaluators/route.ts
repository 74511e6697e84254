import { z } from "zod";
import { listEvaluatorSummaries } from "@/lib/evaluators/summary";
import { read } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";
import { timezoneSchema } from "@/lib/time/zone";

export const GET = read(
  z.object({ projectId: uuidSchema, timezone: timezoneSchema }),
  ({ projectId, timezone }) => listEvaluatorSummaries(projectId, timezone),
);
