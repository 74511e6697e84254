import { parse } from "@/lib/base/errors";
import { readJsonBody } from "@/lib/platform/http/body";
import { route } from "@/lib/platform/routes/route";
import { erasureSchema, removeExamples } from "@/lib/wire/langsmith/datasets/write-examples";

export const POST = route(async (request) =>
  removeExamples(parse(erasureSchema, await readJsonBody(request))),
);
