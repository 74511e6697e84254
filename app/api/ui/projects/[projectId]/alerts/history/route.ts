import { historySchema, readHistory } from "@/lib/alerts/history";
import { read } from "@/lib/http/route";

export const GET = read(historySchema, readHistory);
