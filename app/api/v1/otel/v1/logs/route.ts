import { route } from "@/lib/http/route";
import { receiveLogs } from "@/lib/otlp/receive";

export const POST = route(receiveLogs);
