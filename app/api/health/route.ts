import { route } from "@/lib/http/route";
import { checkHealth } from "@/lib/server/health";

export const GET = route(checkHealth);
