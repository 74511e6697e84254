import { notFound } from "@/lib/base/errors";
import { transaction } from "@/lib/platform/db/client";
import { rows, sql, uuids } from "@/lib/platform/db/sql";
import { lockDataset } from "@/lib/query/datasets/read";
import { revise } from "./revise";

/** For what may not be kept at all: they leave every version, and experiments lose their reference. */
export const eraseExamples = (datasetId: string, ids: string[]) =>
  transaction(async (tx) => {
    const dataset = await lockDataset(tx, datasetId);
    const erased = await rows<{ id: string }>(
      tx,
      sql`DELETE FROM examples WHERE id = ANY(${uuids(ids)}) AND dataset_id = ${dataset.id}::uuid RETURNING id`,
    );
    const known = new Set(erased.map(({ id }) => id));
    const missing = ids.find((id) => !known.has(id));
    if (missing) throw notFound(`Example ${missing}`);
    return revise(tx, dataset, [], ids);
  });
