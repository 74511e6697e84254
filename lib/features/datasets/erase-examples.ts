import { notFound } from "@/lib/base/errors";
import { transaction } from "@/lib/platform/db/client";
import { lockDataset } from "@/lib/query/datasets/read";
import { revise } from "./revise";

/** For what may not be kept at all: they leave every version, and experiments lose their reference. */
export const eraseExamples = (datasetId: string, ids: string[]) =>
  transaction(async (tx) => {
    const dataset = await lockDataset(tx, datasetId);
    const where = { datasetId: dataset.id, id: { in: ids } };
    const known = new Set((await tx.example.groupBy({ by: "id", where })).map(({ id }) => id));
    const missing = ids.find((id) => !known.has(id));
    if (missing) throw notFound(`Example ${missing}`);
    await tx.example.deleteMany({ where });
    return revise(tx, dataset, [], ids);
  });
