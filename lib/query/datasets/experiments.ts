import { groupBy } from "@/lib/base/collections";
import { notFound } from "@/lib/base/errors";
import { db } from "@/lib/platform/db/client";
import { findProject, findProjects } from "@/lib/query/projects/read";
import { toExample } from "./examples";
import { getDataset, requireAllProjects } from "./read";
import { type Example, type Experiment, isExperiment } from "./schema";

/** Oldest first. */
export const listExperiments = async (datasetId: string): Promise<Experiment[]> =>
  (await findProjects({ datasetId: (await getDataset(datasetId)).id })).filter(isExperiment);

export async function getExperiment(id: string): Promise<Experiment> {
  requireAllProjects();
  const project = await findProject(id);
  if (!project || !isExperiment(project)) throw notFound(`Experiment ${id}`);
  return project;
}

/** What summary evaluators gave each experiment as a whole. */
export async function summaryScores(experimentIds: string[]) {
  const found = await db().feedback.groupBy({
    by: ["runId", "key"],
    where: { runId: { in: experimentIds }, deletedAt: null, score: { not: null } },
    _avg: { score: true },
    _count: true,
    orderBy: { key: "asc" },
  });
  return found.map(({ runId, key, _avg, _count }) => ({
    experimentId: runId,
    key,
    count: _count,
    mean: _avg.score as number,
  }));
}

/**
 * These examples as the experiment ran on them, by id, whatever has been edited or deleted since.
 * Test runners add examples while they run, so one that the version lacks is given as it first was.
 */
export async function examplesOf(
  { datasetId, datasetVersion }: Pick<Experiment, "datasetId" | "datasetVersion">,
  ids: string[],
  /** Where it is known of an example, when the state that was read had been written. */
  readAt?: Map<string, number>,
): Promise<Map<string, Example>> {
  requireAllProjects();
  const states = await db().example.findMany({
    where: { datasetId, id: { in: ids } },
    select: { id: true, fromVersion: true, modifiedAt: true },
    orderBy: { fromVersion: "asc" },
  });
  const wanted = [...groupBy(states, ({ id }) => id).values()].flatMap(
    (all) =>
      all.find(({ id, modifiedAt }) => modifiedAt.getTime() === readAt?.get(id)) ??
      all.findLast(({ fromVersion }) => fromVersion <= datasetVersion) ??
      all.slice(0, 1),
  );
  const found = await Promise.all(
    [...groupBy(wanted, ({ fromVersion }) => fromVersion)].map(([fromVersion, group]) =>
      db().example.findMany({
        where: { datasetId, fromVersion, id: { in: group.map(({ id }) => id) } },
      }),
    ),
  );
  return new Map(found.flat().map((record) => [record.id, toExample(record)]));
}
