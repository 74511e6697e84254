import { listKeys } from "@/lib/access/keys";
import { route } from "@/lib/http/route";

export const GET = route(listKeys, "admin");
