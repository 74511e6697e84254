import { readTeam } from "@/lib/access/members";
import { route } from "@/lib/http/route";

export const GET = route(readTeam, "admin");
