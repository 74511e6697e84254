import { read } from "@/lib/http/route";
import { projectIdSchema } from "@/lib/projects/schema";
import { countExpired } from "@/lib/retention/expiry";
import { periodsSchema } from "@/lib/retention/schema";

export const GET = read(
  periodsSchema.safeExtend(projectIdSchema.shape),
  ({ projectId, ...periods }) => countExpired(projectId, periods),
);
