import { route } from "@/lib/platform/routes/route";
import {
  examplesInList,
  postExamples,
  updateExamples,
} from "@/lib/wire/langsmith/datasets/write-examples";

export const POST = route(async (request) => postExamples(await examplesInList(request)));

export const PATCH = route(async (request) => updateExamples(await examplesInList(request)));
