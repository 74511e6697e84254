import { parse } from "@/lib/base/errors";
import { readJsonBody } from "@/lib/platform/http/body";
import { route } from "@/lib/platform/routes/route";
import { putTag, tagSchema } from "@/lib/wire/langsmith/datasets/versions";

export const PUT = route<{ id: string }>(async (request, { id }) =>
  putTag(id, parse(tagSchema, await readJsonBody(request))),
);
