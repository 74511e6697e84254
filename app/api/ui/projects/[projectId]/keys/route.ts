import { read } from "@/lib/http/route";
import { projectIdSchema } from "@/lib/projects/schema";
import { listKeyStats } from "@/lib/scores/stats";

export const GET = read(projectIdSchema, ({ projectId }) => listKeyStats(projectId));
