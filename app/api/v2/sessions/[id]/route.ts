import { parse } from "@/lib/base/errors";
import { queryOf, route } from "@/lib/platform/routes/route";
import { getProjectOfRuns } from "@/lib/query/projects/read";
import {
  projectChangesSchema,
  readProjectBody,
  statsOptionsSchema,
} from "@/lib/wire/langsmith/projects";
import { patchProject } from "@/lib/wire/langsmith/save-project";
import { toProjectV2 } from "@/lib/wire/langsmith/v2/projects";

export const GET = route<{ id: string }>(async (request, { id }) =>
  toProjectV2(await getProjectOfRuns(id), parse(statsOptionsSchema, queryOf(request))),
);

export const PATCH = route<{ id: string }>(async (request, { id }) =>
  toProjectV2(await patchProject(id, await readProjectBody(projectChangesSchema, request))),
);
