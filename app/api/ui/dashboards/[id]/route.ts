import { getDashboard } from "@/lib/dashboards/read";
import { route } from "@/lib/http/route";

export const GET = route<{ id: string }>((_, { id }) => getDashboard(id));
