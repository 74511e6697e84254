import { route } from "@/lib/platform/routes/route";
import { receiveConfig, sendConfig } from "@/lib/wire/config/receive";

export const GET = route(sendConfig);

export const POST = route(receiveConfig);
