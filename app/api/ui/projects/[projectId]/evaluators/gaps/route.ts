import { z } from "zod";
import { explainGaps } from "@/lib/evaluators/gaps";
import { read } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";

export const GET = read(
  z.object({ projectId: uuidSchema, runId: uuidSchema }),
  ({ projectId, runId }) => explainGaps(projectId, runId),
);
