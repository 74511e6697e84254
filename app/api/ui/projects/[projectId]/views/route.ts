import { read } from "@/lib/http/route";
import { projectIdSchema } from "@/lib/projects/schema";
import { listViews } from "@/lib/views/views";

export const GET = read(projectIdSchema, ({ projectId }) => listViews(projectId));
