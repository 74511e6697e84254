import { previewAlert, previewSchema } from "@/lib/alerts/preview";
import { read } from "@/lib/http/route";

export const GET = read(previewSchema, previewAlert);
