import { listDestinations } from "@/lib/features/alerts/destinations";
import { route } from "@/lib/platform/routes/route";

export const GET = route(() => listDestinations());
