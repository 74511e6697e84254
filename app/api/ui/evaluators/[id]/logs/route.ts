import { logQuerySchema, readLog } from "@/lib/evaluations/log";
import { read } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";

export const GET = read(logQuerySchema.extend({ id: uuidSchema }), ({ id, ...query }) =>
  readLog(id, query),
);
