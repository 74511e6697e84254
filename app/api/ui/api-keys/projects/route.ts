import { route } from "@/lib/http/route";
import { listProjects } from "@/lib/projects/read";

export const GET = route(listProjects, "admin");
