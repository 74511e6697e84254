import { parse } from "@/lib/errors";
import { queryOf, route } from "@/lib/http/route";
import {
  projectChangesSchema,
  readProjectBody,
  statsOptionsSchema,
  toWireProject,
} from "@/lib/langsmith/projects";
import { deleteProject } from "@/lib/projects/delete";
import { getProject } from "@/lib/projects/read";
import { updateProject } from "@/lib/projects/save";

export const GET = route<{ id: string }>(async (request, { id }) => {
  return toWireProject(await getProject(id), parse(statsOptionsSchema, queryOf(request)));
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const changes = await readProjectBody(projectChangesSchema, request);
  return toWireProject(await updateProject(id, changes));
});

export const DELETE = route<{ id: string }>((_, { id }) => deleteProject(id).then(() => ({ id })));
