import { listAlerts } from "@/lib/alerts/read";
import { read } from "@/lib/http/route";
import { projectIdSchema } from "@/lib/projects/schema";

export const GET = read(projectIdSchema, ({ projectId }) => listAlerts(projectId));
