import { read } from "@/lib/http/route";
import { listRefusals } from "@/lib/ingest/refusals";
import { projectIdSchema } from "@/lib/projects/schema";

export const GET = read(projectIdSchema.partial(), ({ projectId }) => listRefusals(projectId));
