import { INGEST_ROUTES } from "@/lib/host/server/direct-routes";

export const POST = INGEST_ROUTES["/api/v1/runs/batch"];
