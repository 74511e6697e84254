import { listDashboards } from "@/lib/dashboards/read";
import { route } from "@/lib/http/route";

export const GET = route(listDashboards);
