import { runCheck } from "@/lib/features/check/check";
import { checkSchema } from "@/lib/features/check/schema";
import { posted } from "@/lib/platform/routes/posted";

export const POST = posted(checkSchema, runCheck);
