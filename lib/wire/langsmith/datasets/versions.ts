import { z } from "zod";
import { invalid, notFound } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { exactName } from "@/lib/base/text";
import { toInstant } from "@/lib/base/time/instant";
import { setSplit } from "@/lib/features/datasets/edit-examples";
import { tagVersion } from "@/lib/features/datasets/tag-version";
import { listSplits } from "@/lib/query/datasets/examples";
import { getDataset } from "@/lib/query/datasets/read";
import { type DatasetVersion, splitSchema } from "@/lib/query/datasets/schema";
import { diffVersions, findVersion, LATEST, listVersions } from "@/lib/query/datasets/versions";
import { offsetPageSchema, pageOf } from "../query-params";

/** A time or a tag. */
export const asOfSchema = exactName(2 * LIMITS.nameLength, "Give a time or a tag.");

/** A time before the dataset was made finds it empty. */
export async function getVersion(datasetId: string, asOf: string): Promise<DatasetVersion> {
  const time = toInstant(asOf);
  const found = await findVersion(datasetId, time ? new Date(time) : asOf);
  if (found) return found;
  if (time) return { version: 0, asOf: time, tags: [] };
  throw notFound(`A version tagged "${asOf}"`);
}

export const versionNumber = async (datasetId: string, asOf?: string) =>
  asOf === undefined ? undefined : (await getVersion(datasetId, asOf)).version;

const toWire = ({ version, asOf, tags }: DatasetVersion, newest: number) => ({
  as_of: asOf,
  tags: version === newest ? [...tags, LATEST] : tags,
});

const ofDataset = z.object({ id: uuidSchema });

export const versionsQuerySchema = offsetPageSchema.extend({
  ...ofDataset.shape,
  search: z.string().optional(),
});

export async function queryVersions({ id, search, ...page }: z.output<typeof versionsQuerySchema>) {
  const all = (await listVersions(id)).filter(
    ({ version, tags }) => version > 0 || tags.length > 0,
  );
  const shown = all.map((version) => toWire(version, all[0]?.version ?? 0));
  return pageOf(
    shown.filter(({ tags }) => !search || tags.some((tag) => tag.includes(search))),
    page,
  );
}

export const versionQuerySchema = ofDataset.extend({
  as_of: asOfSchema.optional(),
  tag: asOfSchema.optional(),
});

export const readVersion = async ({ id, as_of, tag }: z.output<typeof versionQuerySchema>) =>
  toWire(await getVersion(id, as_of ?? tag ?? LATEST), (await getDataset(id)).version);

export const tagSchema = z.object({ as_of: asOfSchema, tag: asOfSchema });

export async function putTag(id: string, { as_of, tag }: z.output<typeof tagSchema>) {
  if (toInstant(tag)) throw invalid("tag", "This would be read as a time. Choose another tag.");
  await tagVersion(id, (await getVersion(id, as_of)).version, tag);
  return readVersion({ id, tag });
}

export const diffQuerySchema = ofDataset.extend({
  from_version: asOfSchema,
  to_version: asOfSchema,
});

export async function readDiff({ id, from_version, to_version }: z.output<typeof diffQuerySchema>) {
  const [from, to] = [await getVersion(id, from_version), await getVersion(id, to_version)];
  const { added, modified, removed } = await diffVersions(id, from.version, to.version);
  return { examples_added: added, examples_modified: modified, examples_removed: removed };
}

export const splitsQuerySchema = ofDataset.extend({ as_of: asOfSchema.optional() });

export async function querySplits({ id, as_of = LATEST }: z.output<typeof splitsQuerySchema>) {
  return (await listSplits(id, await versionNumber(id, as_of))).map(({ name }) => name);
}

export const splitChangeSchema = z.object({
  split_name: splitSchema,
  examples: z.array(uuidSchema).max(LIMITS.examplesPerDataset),
  remove: z.boolean().default(false),
});

export async function putSplit(id: string, change: z.output<typeof splitChangeSchema>) {
  await setSplit(id, change.examples, change.split_name, !change.remove);
  return change.examples;
}
