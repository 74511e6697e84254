import { route } from "@/lib/http/route";
import { receiveImport } from "@/lib/import/receive";

export const POST = route(receiveImport);
