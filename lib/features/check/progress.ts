import { isTestRun, metadataAt } from "@/lib/features/datasets/follow-tests";
import { sql } from "@/lib/platform/db/sql";
import { copyRow } from "@/lib/query/copy/read";
import { countExamples } from "@/lib/query/datasets/examples";
import { isExperiment } from "@/lib/query/datasets/schema";
import type { Project } from "@/lib/query/projects/schema";
import { runsIn } from "@/lib/query/selection/in-copy";

/**
 * How far an experiment has come, unless it has ended: then it ran on all that it was meant to.
 * `evaluate` names its splits once it has run every example. A test runner has no list to get through.
 */
export async function readProgress(project: Project) {
  if (!isExperiment(project) || isTestRun(project)) return null;
  if (project.endedAt || metadataAt(project, "dataset_splits")) return null;
  const { id: projectId, datasetId, datasetVersion: version } = project;
  const examples = await countExamples({ datasetId, version });
  const { ran } = await copyRow<{ ran: number }>(
    sql`SELECT count(DISTINCT r.example_id) AS ran ${runsIn({ projectId, scope: "traces" })}`,
  );
  return ran > 0 && ran < examples ? { ran, examples } : null;
}
