import { parse } from "@/lib/base/errors";
import { queryOf, read, route } from "@/lib/platform/routes/route";
import { projectOptionsSchema, readProjectBody } from "@/lib/wire/langsmith/projects";
import { postProject } from "@/lib/wire/langsmith/save-project";
import {
  newProjectV2Schema,
  PROJECT_LISTS,
  projectsQuerySchema,
  queryProjectsV2,
  toProjectV2,
} from "@/lib/wire/langsmith/v2/projects";

export const GET = read(projectsQuerySchema, queryProjectsV2, PROJECT_LISTS);

export const POST = route(async (request) => {
  const { upsert } = parse(projectOptionsSchema, queryOf(request));
  const { type: _, ...project } = await readProjectBody(newProjectV2Schema, request);
  return toProjectV2(await postProject(project, upsert));
});
