import { route } from "@/lib/platform/routes/route";
import { listTracingProjects } from "@/lib/query/projects/read";

export const GET = route(listTracingProjects, "admin");
