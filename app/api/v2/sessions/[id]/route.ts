import { parse } from "@/lib/errors";
import { queryOf, route } from "@/lib/http/route";
import {
  projectChangesSchema,
  readProjectBody,
  statsOptionsSchema,
} from "@/lib/langsmith/projects";
import { toProjectV2 } from "@/lib/langsmith/v2/projects";
import { getProject } from "@/lib/projects/read";
import { updateProject } from "@/lib/projects/save";

export const GET = route<{ id: string }>(async (request, { id }) =>
  toProjectV2(await getProject(id), parse(statsOptionsSchema, queryOf(request))),
);

export const PATCH = route<{ id: string }>(async (request, { id }) =>
  toProjectV2(await updateProject(id, await readProjectBody(projectChangesSchema, request))),
);
