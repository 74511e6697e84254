import { traceRoute } from "@/lib/host/server/direct-routes";

export const GET = traceRoute;
