export { POST } from "@/app/api/v1/otel/v1/traces/route";
