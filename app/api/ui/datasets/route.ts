import { route } from "@/lib/platform/routes/route";
import { listDatasets } from "@/lib/query/datasets/read";

export const GET = route(listDatasets);
