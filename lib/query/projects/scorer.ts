// An experiment has no evaluators or composites of its own. Its dataset's score it, or those of the
// project that its dataset borrows from.
import { conflict, notFound } from "@/lib/base/errors";
import { type Db, db } from "@/lib/platform/db/client";
import { rows, type SqlClient, sql } from "@/lib/platform/db/sql";
import { findProjects, getProject } from "./read";

/** The id of the project whose evaluators and composites score this one. */
export const scorerSql = (projectId: string) =>
  sql`(SELECT coalesce(scored_by, id) FROM projects WHERE id = ${projectId}::uuid)`;

/** Where a new evaluator or composite for this project is kept. A lender gains none by accident. */
export async function ownerFor(projectId: string, client: Db = db()): Promise<string> {
  const find = (id: string) => client.project.findUnique({ where: { id, deletedAt: null } });
  const project = await find(projectId);
  if (!project) throw notFound(`Project ${projectId}`);
  const { scoredBy, datasetId } = project;
  if (!scoredBy || scoredBy === datasetId) return scoredBy ?? projectId;
  const lender = await find(scoredBy);
  throw conflict(
    `This dataset borrows the evaluators and composites of the project “${lender?.name}”. Add it there.`,
  );
}

/** The projects that a definition was made for: its own, or for a dataset's, the experiments. Newest first. */
export async function projectsUnder(ownerId: string): Promise<string[]> {
  if ((await getProject(ownerId)).kind !== "dataset") return [ownerId];
  return (await findProjects({ datasetId: ownerId, scoredBy: ownerId }))
    .map(({ id }) => id)
    .reverse();
}

/** Where there are runs to try a definition on. A dataset has none, but its newest experiment does. */
export const projectToTry = async (projectId: string) =>
  (await projectsUnder(projectId))[0] ?? projectId;

/** Every project that has this one's evaluators and composites, their owner included. */
export async function projectsScoredAs(projectId: string, client: SqlClient = db()) {
  const found = await rows<{ id: string }>(
    client,
    sql`SELECT id FROM projects WHERE coalesce(scored_by, id) = ${scorerSql(projectId)} AND deleted_at IS NULL`,
  );
  return found.map(({ id }) => id);
}

export const scorerOf = async (projectId: string) =>
  (await db().project.findUnique({ where: { id: projectId } }))?.scoredBy ?? projectId;
