import { read } from "@/lib/http/route";
import { readPreview } from "@/lib/tuning/preview";
import { previewSchema } from "@/lib/tuning/schema";

export const GET = read(previewSchema, readPreview);
