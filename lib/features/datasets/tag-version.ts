import { invalid } from "@/lib/base/errors";
import { transaction } from "@/lib/platform/db/client";
import { lockDataset } from "@/lib/query/datasets/read";
import { LATEST } from "@/lib/query/datasets/versions";

/** A tag names one version, so it leaves any that had it. */
export const tagVersion = (datasetId: string, version: number, tag: string) =>
  transaction(async (tx) => {
    if (tag === LATEST) throw invalid("tag", `"${LATEST}" always names the newest version.`);
    const { id } = await lockDataset(tx, datasetId);
    await tx.$executeRaw`
      UPDATE dataset_versions
      SET tags = array_remove(tags, ${tag}) || CASE WHEN version = ${version} THEN ARRAY[${tag}::text] END
      WHERE dataset_id = ${id}::uuid AND (version = ${version} OR ${tag} = ANY(tags))`;
  });
