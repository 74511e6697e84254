// An experiment has no evaluators or composites of its own. Its dataset's score it, or those of the
// project that its dataset borrows from.
import { conflict } from "@/lib/base/errors";
import { sql } from "@/lib/platform/db/sql";
import { findProjects, getProject } from "./read";

/** The id of the project whose evaluators and composites score this one. */
export const scorerSql = (projectId: string) =>
  sql`(SELECT coalesce(scored_by, id) FROM projects WHERE id = ${projectId}::uuid)`;

/** Where a new evaluator or composite for this project is kept. A lender gains none by accident. */
export async function ownerFor(projectId: string): Promise<string> {
  const { id, scoredBy, datasetId } = await getProject(projectId);
  if (!scoredBy || scoredBy === datasetId) return scoredBy ?? id;
  const { name } = await getProject(scoredBy);
  throw conflict(
    `This dataset uses the evaluators and composites of the project “${name}”. Add it there.`,
  );
}

/** The projects that a definition was made for: its own, or for a dataset's, the experiments. Newest first. */
export async function projectsUnder(ownerId: string): Promise<string[]> {
  if ((await getProject(ownerId)).kind !== "dataset") return [ownerId];
  return (await findProjects({ scoredBy: ownerId })).map(({ id }) => id).reverse();
}
