import { route } from "@/lib/http/route";
import { listProjectSummaries } from "@/lib/projects/stats";

export const GET = route(listProjectSummaries);
