import { listFeedbackConfigs } from "@/lib/feedback/configs";
import { route } from "@/lib/http/route";

export const GET = route(listFeedbackConfigs);
