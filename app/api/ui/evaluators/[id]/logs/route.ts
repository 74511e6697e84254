import { uuidSchema } from "@/lib/base/ids";
import { logQuerySchema, readLog } from "@/lib/features/evaluators/queue/log";
import { read } from "@/lib/platform/routes/route";

export const GET = read(
  logQuerySchema.extend({ id: uuidSchema, projectId: uuidSchema.optional() }),
  ({ id, projectId, ...query }) => readLog(id, query, projectId),
);
