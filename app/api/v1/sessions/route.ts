import { parse } from "@/lib/base/errors";
import { queryOf, read, route } from "@/lib/platform/routes/route";
import {
  newProjectSchema,
  projectOptionsSchema,
  projectQuerySchema,
  queryProjects,
  readProjectBody,
  toWireProject,
} from "@/lib/wire/langsmith/projects";
import { postProject } from "@/lib/wire/langsmith/save-project";

export const GET = read(projectQuerySchema, queryProjects, ["id"]);

export const POST = route(async (request) => {
  const { upsert } = parse(projectOptionsSchema, queryOf(request));
  const project = await readProjectBody(newProjectSchema, request);
  return toWireProject(await postProject(project, upsert));
});
