import { parse } from "@/lib/base/errors";
import { readJsonBody } from "@/lib/platform/http/body";
import { read, route } from "@/lib/platform/routes/route";
import {
  putSplit,
  querySplits,
  splitChangeSchema,
  splitsQuerySchema,
} from "@/lib/wire/langsmith/datasets/versions";

export const GET = read(splitsQuerySchema, querySplits);

export const PUT = route<{ id: string }>(async (request, { id }) =>
  putSplit(id, parse(splitChangeSchema, await readJsonBody(request))),
);
