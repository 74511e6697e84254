import { route } from "@/lib/http/route";
import { listConnections } from "@/lib/judge/connections";

export const GET = route(listConnections);
