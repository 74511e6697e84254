import { membersOf } from "@/lib/base/json/read";
import { LIMITS } from "@/lib/base/limits";
import { readText } from "@/lib/platform/http/body";
import { read, route } from "@/lib/platform/routes/route";
import {
  EXAMPLE_LISTS,
  exampleQuerySchema,
  queryExamples,
} from "@/lib/wire/langsmith/datasets/list-examples";
import { readExample } from "@/lib/wire/langsmith/datasets/read-example";
import {
  postExamples,
  removalSchema,
  removeExamples,
} from "@/lib/wire/langsmith/datasets/write-examples";

export const GET = read(exampleQuerySchema, queryExamples, EXAMPLE_LISTS);

export const POST = route(async (request) => {
  const sent = readExample(membersOf(await readText(request, LIMITS.requestBytes)));
  return (await postExamples([sent]))[0];
});

export const DELETE = read(removalSchema, removeExamples, ["example_ids"]);
