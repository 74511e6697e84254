import { parse } from "@/lib/base/errors";
import { deleteProject } from "@/lib/features/projects/delete";
import { queryOf, route } from "@/lib/platform/routes/route";
import { getProjectOfRuns } from "@/lib/query/projects/read";
import {
  projectChangesSchema,
  readProjectBody,
  statsOptionsSchema,
  toWireProject,
} from "@/lib/wire/langsmith/projects";
import { patchProject } from "@/lib/wire/langsmith/save-project";

export const GET = route<{ id: string }>(async (request, { id }) => {
  return toWireProject(await getProjectOfRuns(id), parse(statsOptionsSchema, queryOf(request)));
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const changes = await readProjectBody(projectChangesSchema, request);
  return toWireProject(await patchProject(id, changes));
});

export const DELETE = route<{ id: string }>((_, { id }) => deleteProject(id).then(() => ({ id })));
