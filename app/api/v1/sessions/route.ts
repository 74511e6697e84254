import { parse } from "@/lib/errors";
import { queryOf, read, route } from "@/lib/http/route";
import {
  newProjectSchema,
  projectOptionsSchema,
  projectQuerySchema,
  queryProjects,
  readProjectBody,
  toWireProject,
} from "@/lib/langsmith/projects";
import { createProject, ensureProject } from "@/lib/projects/save";

export const GET = read(projectQuerySchema, queryProjects, ["id"]);

export const POST = route(async (request) => {
  const { upsert } = parse(projectOptionsSchema, queryOf(request));
  const project = await readProjectBody(newProjectSchema, request);
  return toWireProject(await (upsert ? ensureProject(project) : createProject(project)));
});
