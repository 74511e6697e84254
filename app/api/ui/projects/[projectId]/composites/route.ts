import { listCompositeSummaries } from "@/lib/composites/summary";
import { read } from "@/lib/http/route";
import { projectIdSchema } from "@/lib/projects/schema";
import { timezoneSchema } from "@/lib/time/zone";

export const GET = read(
  projectIdSchema.extend({ timezone: timezoneSchema }),
  ({ projectId, timezone }) => listCompositeSummaries(projectId, timezone),
);
