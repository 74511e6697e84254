import { membersOf } from "@/lib/base/json/read";
import { LIMITS } from "@/lib/base/limits";
import { readText } from "@/lib/platform/http/body";
import { read, route } from "@/lib/platform/routes/route";
import { exampleRefSchema, readOneExample } from "@/lib/wire/langsmith/datasets/list-examples";
import { readExample } from "@/lib/wire/langsmith/datasets/read-example";
import { removeExamples, updateExamples } from "@/lib/wire/langsmith/datasets/write-examples";

export const GET = read(exampleRefSchema, readOneExample);

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const members = membersOf(await readText(request, LIMITS.requestBytes));
  return updateExamples([readExample(members.set("id", JSON.stringify(id)))]);
});

export const DELETE = read(exampleRefSchema, ({ id }) => removeExamples({ example_ids: [id] }));
