import { read } from "@/lib/http/route";
import { projectIdSchema } from "@/lib/projects/schema";
import { readFacets } from "@/lib/runs/facets";

export const GET = read(projectIdSchema, ({ projectId }) => readFacets(projectId));
