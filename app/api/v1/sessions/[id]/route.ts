import { parse } from "@/lib/errors";
import { readJsonBody } from "@/lib/http/body";
import { queryOf, route } from "@/lib/http/route";
import { projectChangesSchema, statsOptionsSchema, toWireProject } from "@/lib/langsmith/projects";
import { deleteProject } from "@/lib/projects/delete";
import { getProject } from "@/lib/projects/read";
import { updateProject } from "@/lib/projects/save";

export const GET = route<{ id: string }>(async (request, { id }) => {
  return toWireProject(await getProject(id), parse(statsOptionsSchema, queryOf(request)));
});

export const PATCH = route<{ id: string }>(async (request, { id }) => {
  const changes = parse(projectChangesSchema, await readJsonBody(request));
  return toWireProject(await updateProject(id, changes));
});

export const DELETE = route<{ id: string }>((_, { id }) => deleteProject(id).then(() => ({ id })));
