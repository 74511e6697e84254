import { parse } from "@/lib/errors";
import { readJsonBody } from "@/lib/http/body";
import { queryOf, route } from "@/lib/http/route";
import {
  projectChangesSchema,
  projectOptionsSchema,
  toWireProject,
} from "@/lib/langsmith/projects";
import { deleteProject } from "@/lib/projects/delete";
import { getProject } from "@/lib/projects/read";
import { updateProject } from "@/lib/projects/save";

export const GET = route<{ id: string }>(async (request, { id }) => {
  const { include_stats } = parse(projectOptionsSchema, queryOf(request));
  return toWireProject(await getProject(id), include_stats);
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const changes = parse(projectChangesSchema, await readJsonBody(request));
  return toWireProject(await updateProject(id, changes));
});

export const DELETE = route<{ id: string }>((_, { id }) => deleteProject(id).then(() => ({ id })));
