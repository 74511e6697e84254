import { orNull } from "@/lib/errors";
import { read } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";
import { projectIdSchema } from "@/lib/projects/schema";
import { readTraceRetention } from "@/lib/retention/expiry";

export const GET = read(projectIdSchema.extend({ runId: uuidSchema }), ({ projectId, runId }) =>
  orNull(readTraceRetention(projectId, runId)),
);
