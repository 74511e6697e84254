import { listConnections } from "@/lib/features/evaluators/judge/connections";
import { route } from "@/lib/platform/routes/route";

export const GET = route(() => listConnections());
