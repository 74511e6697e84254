import { eraseProjects, hideProjects } from "@/lib/features/projects/delete";
import { transaction } from "@/lib/platform/db/client";
import { lockDataset } from "@/lib/query/datasets/read";

/** Its examples, definitions and experiments go with it. The traces that it was made from stay. */
export async function deleteDataset(datasetId: string): Promise<void> {
  const ids = await transaction(async (tx) => {
    const { id } = await lockDataset(tx, datasetId);
    const experiments = await tx.project.findMany({ where: { datasetId: id, deletedAt: null } });
    const ids = experiments.map((experiment) => experiment.id);
    await hideProjects(tx, [id, ...ids]);
    await tx.dataset.delete({ where: { id } });
    return ids;
  });
  await eraseProjects(ids);
}
