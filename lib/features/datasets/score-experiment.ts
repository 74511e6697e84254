import { transactionThatQueues } from "@/lib/ingest/queue-evaluations";
import { db } from "@/lib/platform/db/client";
import { keysetSlices } from "@/lib/platform/db/keyset-slices";
import { rows, sql } from "@/lib/platform/db/sql";
import { getExperiment } from "@/lib/query/datasets/experiments";

/** Queues its runs, as if they had just arrived, for each evaluator that has not yet had them. */
export async function scoreExperiment(experimentId: string): Promise<void> {
  const { id } = await getExperiment(experimentId);
  for await (const { where } of keysetSlices(sql`r.project_id = ${id}::uuid`, "asc")) {
    const found = await rows<{ id: string }>(db(), sql`SELECT r.id FROM runs r WHERE ${where}`);
    const runs = found.map((run) => ({ ...run, kind: "patch" as const }));
    await transactionThatQueues({ runs }, async () => {});
  }
}
