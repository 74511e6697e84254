import { notFound } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { storable } from "@/lib/base/text";
import { inKeyProject, keyProject } from "@/lib/platform/access/scope";
import { db } from "@/lib/platform/db/client";
import type { Prisma, Project as ProjectRecord } from "@/lib/platform/db/generated/client";
import type { Project } from "./schema";

export const toProject = ({
  deletedAt: _,
  headline: __,
  createdAt,
  endedAt,
  kind,
  ...project
}: ProjectRecord): Project => ({
  ...project,
  kind: kind as Project["kind"],
  createdAt: createdAt.toISOString(),
  endedAt: endedAt?.toISOString() ?? null,
});

export async function findProject(id: string): Promise<Project | null> {
  const uuid = toUuid(id);
  const project = uuid && (await db().project.findFirst({ where: { id: uuid, deletedAt: null } }));
  return project && inKeyProject(project.id) ? toProject(project) : null;
}

export async function getProject(id: string): Promise<Project> {
  const project = await findProject(id);
  if (!project) throw notFound(`Project ${id}`);
  return project;
}

/** A dataset is changed and deleted as a dataset, and never through its project. */
export async function getProjectOfRuns(id: string): Promise<Project> {
  const project = await getProject(id);
  if (project.kind === "dataset") throw notFound(`Project ${id}`);
  return project;
}

/** A former name finds its project too. */
export async function findProjectByName(name: string): Promise<Project | null> {
  const project = await db().project.findFirst({
    where: { id: keyProject(), names: { some: { name: storable(name) } } },
  });
  return project && toProject(project);
}

export const findProjectByIdOrName = async (text: string) =>
  (await findProject(text)) ?? (await findProjectByName(text));

/** Oldest first. */
export async function findProjects(where: Prisma.ProjectWhereInput): Promise<Project[]> {
  const projects = await db().project.findMany({
    where: { ...where, id: keyProject(), deletedAt: null },
    orderBy: [{ createdAt: "asc" }, { id: "asc" }],
  });
  return projects.map(toProject);
}

/** All that can hold runs, experiments too. */
export const listProjects = () => findProjects({ kind: { not: "dataset" } });

export const listTracingProjects = () => findProjects({ kind: "tracing" });
