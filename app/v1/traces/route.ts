import { route } from "@/lib/http/route";
import { receiveTraces } from "@/lib/otlp/receive";

export const POST = route(receiveTraces);
