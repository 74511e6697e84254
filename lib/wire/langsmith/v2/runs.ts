import { z } from "zod";
import { notFound } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { fromMicros, toMicros } from "@/lib/base/time/instant";
import { filterSchema } from "@/lib/query/filters/parse";
import { runPath } from "@/lib/query/projects/paths";
import { getProject } from "@/lib/query/projects/read";
import { type Criteria, filtersSchema } from "../criteria";
import { unsupported, withoutNulls } from "../query-params";
import { pick } from "../run-query";
import { cursorPageSchema, dayAgo, UNSUPPORTED, windowSchema } from "./params";
import { findRunsV2, runSelectsSchema } from "./run-shape";

const querySchema = filtersSchema.extend({
  ...cursorPageSchema.shape,
  ...windowSchema.shape,
  ...UNSUPPORTED,
  selects: runSelectsSchema,
});

function search(query: z.output<typeof querySchema>, criteria: Criteria, origin: string) {
  const { filter, trace_filter, tree_filter, selects, cursor, page_size: limit } = query;
  // What is asked for by id is found however old it is.
  const isById = criteria.id ?? criteria.trace ?? criteria.traces;
  const start_time = query.min_start_time ?? (isById ? undefined : dayAgo());
  return findRunsV2(
    { ...criteria, filter, trace_filter, tree_filter, start_time, end_time: query.max_start_time },
    { order: "desc", cursor, limit },
    selects,
    origin,
  );
}

export const runsQuerySchema = withoutNulls(
  querySchema.extend({
    project_ids: z.array(uuidSchema).min(1),
    ids: z.array(uuidSchema).optional(),
    trace_id: uuidSchema.optional(),
    run_type: z.string().toLowerCase().optional(),
    is_root: z.boolean().optional(),
    has_error: z.boolean().optional(),
    reference_dataset_id: unsupported,
    reference_examples: z.array(uuidSchema).optional(),
  }),
);

export async function queryRunsV2(query: z.output<typeof runsQuerySchema>, origin: string) {
  const { project_ids: session, ids: id, trace_id: trace, has_error: error } = query;
  const criteria = { session, id, trace, error, run_type: query.run_type, is_root: query.is_root };
  const { runs, next_cursor } = await search(
    query,
    { ...criteria, reference_example: query.reference_examples },
    origin,
  );
  return { items: runs.map((run) => pick(run, query.selects)), next_cursor };
}

export const tracesQuerySchema = withoutNulls(
  querySchema.extend({ project_id: uuidSchema, trace_ids: z.array(uuidSchema).optional() }),
);

export async function queryTraces(query: z.output<typeof tracesQuerySchema>, origin: string) {
  const criteria = { session: [query.project_id], traces: query.trace_ids, heads: true };
  const { runs, next_cursor } = await search(query, criteria, origin);
  const items = runs.map((run) => {
    const { total_tokens, total_cost, first_token_time } = run;
    const aggregates = pick({ total_tokens, total_cost, first_token_time }, query.selects);
    return {
      root_run: pick(run, query.selects),
      trace_aggregates: Object.keys(aggregates).length > 0 ? aggregates : undefined,
    };
  });
  return { items, next_cursor };
}

export const runUrlSchema = z.object({ id: uuidSchema, project_id: uuidSchema });
export const runSchema = runUrlSchema.extend({ selects: runSelectsSchema });

export async function getRunV2(query: z.output<typeof runSchema>, origin: string) {
  const { id, project_id, selects } = query;
  const criteria = { session: [project_id], id: [id] };
  const [run] = (await findRunsV2(criteria, { order: "asc", limit: 1 }, selects, origin)).runs;
  if (!run) throw notFound(`Run ${id}`);
  return pick(run, selects);
}

/** The page waits for a run that has not arrived, so only the project has to exist. */
export async function getRunUrl({ id, project_id }: z.output<typeof runUrlSchema>, origin: string) {
  return { url: origin + runPath((await getProject(project_id)).id, id) };
}

export const traceRunsSchema = runSchema.extend({
  ...windowSchema.shape,
  filter: filterSchema.optional(),
});

/** The SDK follows no cursor here, so the reply holds every run. Both bounds are inclusive. */
export async function listTraceRuns(query: z.output<typeof traceRunsSchema>, origin: string) {
  const { id: trace, project_id, filter, selects, min_start_time, max_start_time: last } = query;
  const end_time = last && fromMicros(toMicros(last) + 1);
  const criteria = { session: [project_id], trace, filter, start_time: min_start_time, end_time };
  const items: object[] = [];
  let cursor: string | undefined;
  do {
    const page = { order: "asc", limit: LIMITS.pageSize, cursor } as const;
    const { runs, next_cursor } = await findRunsV2(criteria, page, selects, origin);
    items.push(...runs.map((run) => pick(run, selects)));
    cursor = next_cursor ?? undefined;
  } while (cursor);
  return { items };
}
