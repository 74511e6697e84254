import { parse } from "@/lib/errors";
import { queryOf, read, route } from "@/lib/http/route";
import { projectOptionsSchema, readProjectBody } from "@/lib/langsmith/projects";
import {
  newProjectV2Schema,
  PROJECT_LISTS,
  projectsQuerySchema,
  queryProjectsV2,
  toProjectV2,
} from "@/lib/langsmith/v2/projects";
import { createProject, ensureProject } from "@/lib/projects/save";

export const GET = read(projectsQuerySchema, queryProjectsV2, PROJECT_LISTS);

export const POST = route(async (request) => {
  const save = parse(projectOptionsSchema, queryOf(request)).upsert ? ensureProject : createProject;
  const { type: _, ...project } = await readProjectBody(newProjectV2Schema, request);
  return toProjectV2(await save(project));
});
