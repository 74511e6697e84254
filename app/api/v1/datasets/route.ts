import { readText } from "@/lib/platform/http/body";
import { read, route } from "@/lib/platform/routes/route";
import {
  datasetQuerySchema,
  postDataset,
  queryDatasets,
} from "@/lib/wire/langsmith/datasets/datasets";

export const GET = read(datasetQuerySchema, queryDatasets, ["id"]);

export const POST = route(async (request) => postDataset(await readText(request)));
