import { listDeliveries } from "@/lib/alerts/read";
import { alertRefSchema } from "@/lib/alerts/schema";
import { read } from "@/lib/http/route";

export const GET = read(alertRefSchema, listDeliveries);
