import { route } from "@/lib/platform/routes/route";
import { configJsonSchema } from "@/lib/wire/config/shape";

export const GET = route(configJsonSchema);
