import { z } from "zod";
import { groupBy } from "@/lib/base/collections";
import { notFound } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { toWireExample } from "@/lib/features/run-json/example";
import { toWireRuns } from "@/lib/features/run-json/run";
import { and, oneOf, sql } from "@/lib/platform/db/sql";
import { catchUp, copyRows } from "@/lib/query/copy/read";
import { examplesOf, listExperiments } from "@/lib/query/datasets/experiments";
import { idsOf } from "@/lib/query/runs/page";
import { findRunRecords, type RunRecord } from "@/lib/query/runs/records";
import { offsetPageSchema, unsupported, withoutNulls } from "../query-params";
import { pick } from "../run-query";
import { cursorPageSchema, offsetAt } from "../v2/params";
import { runSelectsSchema, toRunsV2 } from "../v2/run-shape";

const experimentIds = z.array(uuidSchema).min(1).max(100);
const UNSUPPORTED = {
  comparative_experiment_id: unsupported,
  filters: unsupported,
  sort: unsupported,
};

interface Wanted extends z.output<typeof offsetPageSchema> {
  experimentIds: string[];
  exampleIds?: string[];
}

/** The examples that experiments ran on, as the first one named has them, each with its runs. */
async function findResults(
  datasetId: string,
  wanted: Wanted,
  toWire: (runs: RunRecord[]) => Promise<object[]>,
) {
  const { experimentIds, exampleIds, limit, offset } = wanted;
  const all = await listExperiments(datasetId);
  const [first] = experimentIds.map((id) => {
    const experiment = all.find((candidate) => candidate.id === id);
    if (!experiment) throw notFound(`Experiment ${id}`);
    return experiment;
  });
  await catchUp();
  const ran = (ids?: string[]) =>
    sql`FROM heads WHERE ${and([oneOf(sql`project_id`, experimentIds), ids ? oneOf(sql`example_id`, ids) : sql`example_id IS NOT NULL`])}`;
  const ids = idsOf(
    await copyRows<{ id: string }>(
      sql`SELECT example_id AS id ${ran(exampleIds)} GROUP BY example_id
          ORDER BY min(start_time), example_id LIMIT ${limit}::int OFFSET ${offset}::bigint`,
    ),
  );
  const heads = await copyRows<{ id: string }>(sql`SELECT id ${ran(ids)} ORDER BY start_time, id`);
  const records = await findRunRecords(idsOf(heads));
  const runs = groupBy(
    (await toWire(records)).entries(),
    ([at]) => records[at]?.header.referenceExampleId,
  );
  const examples = first && (await examplesOf(first, ids));
  // An erased example keeps its place, since a shorter page is taken for the last.
  return ids.map((id) => {
    const example = examples?.get(id);
    const own = runs.get(id)?.map(([, run]) => run) ?? [];
    return { id, dataset_id: first?.datasetId, ...(example && toWireExample(example)), runs: own };
  });
}

export const resultsQuerySchema = withoutNulls(
  offsetPageSchema.extend({ session_ids: experimentIds, ...UNSUPPORTED }),
);

export const queryResults = (
  datasetId: string,
  query: z.output<typeof resultsQuerySchema>,
  origin: string,
) =>
  findResults(datasetId, { ...query, experimentIds: query.session_ids }, (runs) =>
    toWireRuns(runs, origin),
  );

export const resultsV2Schema = withoutNulls(
  cursorPageSchema.extend({
    experiment_ids: experimentIds,
    example_ids: z.array(uuidSchema).max(LIMITS.pageSize).optional(),
    selects: runSelectsSchema,
    ...UNSUPPORTED,
  }),
);

export async function queryResultsV2(
  datasetId: string,
  query: z.output<typeof resultsV2Schema>,
  origin: string,
) {
  const {
    experiment_ids: experimentIds,
    example_ids: exampleIds,
    page_size: limit,
    selects,
  } = query;
  const offset = offsetAt(query.cursor);
  const items = await findResults(
    datasetId,
    { experimentIds, exampleIds, limit, offset },
    async (runs) => (await toRunsV2(runs, selects, origin)).map((run) => pick(run, selects)),
  );
  return { items, next_cursor: items.length < limit ? null : String(offset + limit) };
}
