import { readyMadeDashboard } from "@/lib/dashboards/ready-made";
import { read } from "@/lib/http/route";
import { projectIdSchema } from "@/lib/projects/schema";

export const GET = read(projectIdSchema, ({ projectId }) => readyMadeDashboard(projectId));
