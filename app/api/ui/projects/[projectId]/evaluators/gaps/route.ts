import { explainGaps } from "@/lib/evaluators/gaps";
import { read } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";
import { projectIdSchema } from "@/lib/projects/schema";

export const GET = read(projectIdSchema.extend({ runId: uuidSchema }), ({ projectId, runId }) =>
  explainGaps(projectId, runId),
);
