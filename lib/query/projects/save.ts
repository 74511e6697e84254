import { v7 as uuid } from "uuid";
import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { conflict, isUserError, UserError } from "@/lib/base/errors";
import { type Db, transaction } from "@/lib/platform/db/client";
import { lockProject } from "./lock";
import { findProjectByName, getProjectOfRuns, toProject } from "./read";
import type { Project } from "./schema";

export interface ProjectChanges {
  name?: string;
  description?: string | null;
  extra?: string;
  endedAt?: Date;
  datasetVersion?: number;
}

export type NewProject = ProjectChanges &
  Partial<Pick<Project, "id" | "kind" | "datasetId" | "scoredBy">> & { name: string };

const NAME_TAKEN = "Another project has this name.";

/** A name that another project has given up may be taken over; its present name may not. */
async function claimName(tx: Db, projectId: string, name: string): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO project_names (name, project_id) VALUES (${name}, ${projectId}::uuid)
    ON CONFLICT (name) DO UPDATE SET project_id = excluded.project_id`;
  // The upsert waits for any rival, so this read sees the rival's project.
  const rivals = await tx.project.count({
    where: { name, kind: { not: "dataset" }, deletedAt: null, NOT: { id: projectId } },
  });
  if (rivals > 0) throw new UserError(409, NAME_TAKEN, { name: NAME_TAKEN });
}

export async function insertProject(tx: Db, input: NewProject): Promise<Project> {
  const {
    id = uuid(),
    name,
    description,
    extra,
    kind,
    datasetId,
    datasetVersion,
    scoredBy,
  } = input;
  // Feedback on a project is filed under its id, so no run may have the same one.
  if (await tx.run.count({ where: { id, projectId: { not: null } } }))
    throw conflict("A run has this id.");
  const data = { id, name, description, extra, kind, datasetId, datasetVersion, scoredBy };
  const [project] = await tx.project.createManyAndReturn({ data, skipDuplicates: true });
  if (!project) throw conflict("Another project has this id.");
  if (kind !== "dataset") await claimName(tx, id, name);
  return toProject(project);
}

export const createProject = (input: NewProject) => transaction((tx) => insertProject(tx, input));

export async function updateProject(
  id: string,
  changes: ProjectChanges,
  base?: Base,
): Promise<Project> {
  const where = { id: (await getProjectOfRuns(id)).id };
  const { name, description, extra, endedAt, datasetVersion } = changes;
  const data = { name, description, extra, endedAt, datasetVersion };
  return transaction(async (tx) => {
    await lockProject(tx, where.id);
    refuseIfChanged(base, await tx.project.findUniqueOrThrow({ where, select: { name: true } }));
    if (name !== undefined) await claimName(tx, where.id, name);
    return toProject(await tx.project.update({ where, data }));
  });
}

/** The project that answers to a name, created if none does. */
export async function ensureProject(input: NewProject): Promise<Project> {
  try {
    return (await findProjectByName(input.name)) ?? (await createProject(input));
  } catch (error) {
    const rival = isUserError(error) && (await findProjectByName(input.name));
    if (rival) return rival;
    throw error;
  }
}
