import { regardless } from "@/lib/base/abandon";
import { forgetProjectAlerts } from "@/lib/features/alerts/destinations";
import { type Db, db, transaction } from "@/lib/platform/db/client";
import { keysetSlices } from "@/lib/platform/db/keyset-slices";
import { rows, sql, uuids } from "@/lib/platform/db/sql";
import { getProjectOfRuns } from "@/lib/query/projects/read";
import { eraseTraces } from "@/lib/query/runs/delete";
import { awaitBriefly } from "./patience";

// A request that found the project just before it was deleted may still add runs to it.
const GRACE_MS = 10 * 60_000;

/** Goes in short transactions, so that other work gets its turn. */
async function eraseContents(projectId: string): Promise<void> {
  const inProject = sql`r.project_id = ${projectId}::uuid`;
  for await (const { where } of keysetSlices(inProject, "asc")) {
    const traces = await rows<{ id: string }>(
      db(),
      sql`SELECT DISTINCT trace_id AS id FROM runs r WHERE ${where}`,
    );
    await transaction((tx) =>
      eraseTraces(
        tx,
        projectId,
        traces.map(({ id }) => id),
      ),
    );
  }
}

/** From the commit on, the projects are gone. Their runs are still to be erased. */
export async function hideProjects(tx: Db, ids: string[]): Promise<void> {
  const among = { in: ids };
  await tx.project.updateMany({ where: { id: among }, data: { deletedAt: new Date() } });
  // Datasets that borrowed from one of them go back to their own definitions.
  await tx.$executeRaw`UPDATE projects SET scored_by = dataset_id WHERE scored_by = ANY(${uuids(ids)})`;
  await tx.projectName.deleteMany({ where: { projectId: among } });
  await tx.refusal.deleteMany({ where: { projectId: among } });
  await forgetProjectAlerts(tx, ids);
  // Their items go with the runs.
  await tx.reviewQueue.deleteMany({ where: { projectId: among } });
  // Feedback on a project itself is filed under its id.
  await tx.feedback.deleteMany({ where: { runId: among } });
  await tx.imported.deleteMany({ where: { runId: among } });
}

/** Waits for small projects. Large ones are erased in the background. */
export const eraseProjects = (projectIds: string[]) =>
  awaitBriefly(
    regardless(async () => {
      for (const id of projectIds) await eraseContents(id);
    }),
    { projectIds },
  );

export async function deleteProject(id: string): Promise<void> {
  const ids = [(await getProjectOfRuns(id)).id];
  await transaction((tx) => hideProjects(tx, ids));
  await eraseProjects(ids);
}

export async function finishDeletingProjects(): Promise<void> {
  const where = { deletedAt: { lt: new Date(Date.now() - GRACE_MS) } };
  for (const { id } of await db().project.findMany({ where })) {
    await eraseContents(id);
    await db().project.deleteMany({ where: { id } });
  }
}
