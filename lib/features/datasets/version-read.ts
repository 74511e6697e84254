import { storable } from "@/lib/base/text";
import { db } from "@/lib/platform/db/client";
import { standingAt } from "@/lib/query/datasets/examples";
import type { Experiment } from "@/lib/query/datasets/schema";
import { isTestRun, metadataAt } from "./follow-tests";

/**
 * The SDKs name the version that last wrote one of the examples they read, which misses deletions
 * and changes to other splits. So the version that it began on stands, if that has the same examples.
 */
export async function versionRead(experiment: Experiment, named: number): Promise<number> {
  const { id: projectId, datasetId, datasetVersion: began } = experiment;
  // A test runner can name a version from before the last example that it rewrote.
  if (named >= began || isTestRun(experiment)) return Math.max(named, began);
  const splits = metadataAt(experiment, "dataset_splits");
  const inSplits = Array.isArray(splits)
    ? { hasSome: splits.map(String).map(storable) }
    : undefined;
  const standing = await db().example.findMany({
    where: { datasetId, splits: inSplits, ...standingAt(began) },
    select: { id: true, fromVersion: true },
  });
  if (standing.some(({ fromVersion }) => fromVersion > named)) return named;
  const ran = await db().run.groupBy({
    by: ["exampleId"],
    where: { projectId, exampleId: { not: null } },
  });
  const ids = new Set<string | null>(standing.map(({ id }) => id));
  return ran.every(({ exampleId }) => ids.has(exampleId)) ? began : named;
}
