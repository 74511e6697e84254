import { distinct, inChunks } from "@/lib/base/collections";
import { notFound } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { storable } from "@/lib/base/text";
import { type Db, db } from "@/lib/platform/db/client";
import type { Example as ExampleRecord, Prisma } from "@/lib/platform/db/generated/client";
import { rows, sql } from "@/lib/platform/db/sql";
import type { Filter } from "@/lib/query/filters/tree";
import { hasMetadata, passesFilter } from "./metadata-filter";
import { requireAllProjects } from "./read";
import type { Example } from "./schema";

export interface ExampleQuery {
  datasetId?: string;
  /** Without it, the examples as they are now. */
  version?: number;
  ids?: string[];
  /** In any of these. */
  splits?: string[];
  /** Has each of these values. */
  metadata?: Record<string, unknown>;
  /** A test of the metadata. */
  filter?: Filter;
  /** Each of these occurs in the inputs or the outputs, in any case. */
  search?: string[];
}

export const toExample = (record: ExampleRecord): Example => ({
  id: record.id,
  datasetId: record.datasetId,
  inputs: record.inputs,
  outputs: record.outputs,
  metadata: record.metadata,
  splits: record.splits,
  source: record.sourceRunId
    ? {
        runId: record.sourceRunId,
        traceId: record.sourceTraceId,
        projectId: record.sourceProjectId,
      }
    : null,
  createdAt: record.createdAt.toISOString(),
  modifiedAt: record.modifiedAt.toISOString(),
});

export const standingAt = (version?: number): Prisma.ExampleWhereInput =>
  version === undefined
    ? { untilVersion: null }
    : {
        fromVersion: { lte: version },
        OR: [{ untilVersion: null }, { untilVersion: { gt: version } }],
      };

function holding(text: string): Prisma.ExampleWhereInput {
  const contains = storable(JSON.stringify(text).slice(1, -1)).replace(/[\\%_]/g, "\\$&");
  const test = { contains, mode: "insensitive" } as const;
  return { OR: [{ inputs: test }, { outputs: test }] };
}

function whereOf(query: ExampleQuery): Prisma.ExampleWhereInput {
  requireAllProjects();
  const { datasetId, version, ids, splits, metadata = {}, filter, search = [] } = query;
  return {
    datasetId,
    id: ids && { in: ids },
    splits: splits?.length ? { hasSome: splits.map(storable) } : undefined,
    AND: [
      standingAt(version),
      ...search.map(holding),
      hasMetadata(metadata),
      filter ? passesFilter(filter) : {},
    ],
  };
}

/** Prisma sends each id as a parameter, and a statement takes only so many. */
const IDS_AT_ONCE = 10_000;

/** In the order in which they were added. */
export async function listExamples(
  query: ExampleQuery,
  { offset = 0, limit }: { offset?: number; limit?: number } = {},
  client: Db = db(),
): Promise<Example[]> {
  const find = (ids?: string[], skip?: number, take?: number) =>
    client.example.findMany({
      where: whereOf({ ...query, ids }),
      orderBy: [{ datasetId: "asc" }, { place: "asc" }],
      skip,
      take,
    });
  const { ids } = query;
  if (!ids || ids.length <= IDS_AT_ONCE) return (await find(ids, offset, limit)).map(toExample);
  let found: ExampleRecord[] = [];
  for (const some of inChunks(distinct(ids), IDS_AT_ONCE)) found = found.concat(await find(some));
  found.sort((a, b) => a.place - b.place);
  return found.slice(offset).slice(0, limit).map(toExample);
}

export const countExamples = (query: ExampleQuery) => db().example.count({ where: whereOf(query) });

export async function getExample(id: string, at: ExampleQuery = {}): Promise<Example> {
  const [example] = await listExamples({ ...at, ids: [toUuid(id) ?? []].flat() });
  if (!example) throw notFound(`Example ${id}`);
  return example;
}

/** By name, with the number of examples in each. */
export function listSplits(datasetId: string, version?: number) {
  requireAllProjects();
  const standing =
    version === undefined
      ? sql`until_version IS NULL`
      : sql`from_version <= ${version} AND (until_version > ${version}) IS NOT FALSE`;
  return rows<{ name: string; count: number }>(
    db(),
    sql`SELECT name, count(*)::int AS count FROM examples, unnest(splits) name
        WHERE dataset_id = ${datasetId}::uuid AND ${standing} GROUP BY name ORDER BY name`,
  );
}

/** It knows deleted examples too, since earlier versions hold them. */
export async function datasetOfExample(id: string): Promise<string> {
  requireAllProjects();
  const found = await db().example.findFirst({
    where: { id: { in: [toUuid(id) ?? []].flat() } },
    select: { datasetId: true },
    orderBy: { modifiedAt: "desc" },
  });
  if (!found) throw notFound(`Example ${id}`);
  return found.datasetId;
}
