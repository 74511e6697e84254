import { db } from "@/lib/platform/db/client";
import type { Prisma } from "@/lib/platform/db/generated/client";
import { standingAt } from "./examples";
import { getDataset } from "./read";
import type { DatasetVersion } from "./schema";

async function findVersions(
  datasetId: string,
  where: Prisma.DatasetVersionWhereInput,
  take?: number,
): Promise<DatasetVersion[]> {
  const found = await db().datasetVersion.findMany({
    where: { ...where, datasetId: (await getDataset(datasetId)).id },
    orderBy: { version: "desc" },
    take,
  });
  return found.map(({ version, asOf, tags }) => ({ version, asOf: asOf.toISOString(), tags }));
}

/** Newest first. Version 0 is the dataset before its first example. */
export const listVersions = (datasetId: string) => findVersions(datasetId, {});

export const LATEST = "latest";

/** The version that has a tag, or that held at a time. */
export async function findVersion(datasetId: string, at: Date | string) {
  const tagged = (tag: string) => (tag === LATEST ? {} : { tags: { has: tag } });
  const where = typeof at === "string" ? tagged(at) : { asOf: { lte: at } };
  return (await findVersions(datasetId, where, 1)).at(0) ?? null;
}

/** The ids of the examples that differ between two versions. */
export async function diffVersions(datasetId: string, from: number, to: number) {
  const { id } = await getDataset(datasetId);
  const statesAt = async (version: number) => {
    const found = await db().example.findMany({
      where: { datasetId: id, ...standingAt(version) },
      select: { id: true, fromVersion: true },
      orderBy: { place: "asc" },
    });
    return new Map(found.map((example) => [example.id, example.fromVersion]));
  };
  const [before, after] = [await statesAt(from), await statesAt(to)];
  return {
    added: [...after.keys()].filter((id) => !before.has(id)),
    modified: [...after.keys()].filter((id) => before.has(id) && before.get(id) !== after.get(id)),
    removed: [...before.keys()].filter((id) => !after.has(id)),
  };
}
