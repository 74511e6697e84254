import { INGEST_ROUTES } from "@/lib/server/ingest-routes";

export const POST = INGEST_ROUTES["/api/v1/otel/v1/traces"];
