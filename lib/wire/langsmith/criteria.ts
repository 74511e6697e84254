import { z } from "zod";
import { notFound } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { instantSchema } from "@/lib/base/time/instant";
import { turnsOf } from "@/lib/features/threads/selection";
import { and, apart, oneOf, type Sql, sql, TRUE, uuids } from "@/lib/platform/db/sql";
import { catchUp, copyRows } from "@/lib/query/copy/read";
import { filterSchema } from "@/lib/query/filters/parse";
import { allOf, compare, type Filter } from "@/lib/query/filters/tree";
import { searchTextSchema } from "@/lib/query/filters/values";
import { loadScorebooks, type Scorebook } from "@/lib/query/scores/scorebook";
import type { Selection } from "@/lib/query/selection/schema";

const idsSchema = z.preprocess((ids) => [ids].flat(), z.array(uuidSchema));

export const filtersSchema = z
  .object({ filter: filterSchema, trace_filter: filterSchema, tree_filter: filterSchema })
  .partial();

export const criteriaSchema = filtersSchema
  .extend({
    session: idsSchema,
    session_id: idsSchema,
    id: idsSchema,
    trace: uuidSchema,
    parent_run: uuidSchema,
    run_type: z.string(),
    is_root: z.boolean(),
    execution_order: z.literal(1),
    error: z.boolean(),
    start_time: instantSchema,
    end_time: instantSchema,
    query: z.preprocess((text) => text || undefined, searchTextSchema.optional()),
    reference_example: idsSchema,
  })
  .partial();

/** Which runs a call is about, in either version of the API. */
export type Criteria = z.output<typeof criteriaSchema> & {
  traces?: string[];
  /** One run for each trace. */
  heads?: boolean;
  thread?: string;
};

export const inTree = (filter?: Filter): Filter | undefined =>
  filter && { kind: "tree_filter", filter };

function filterOf(criteria: Criteria): Filter | undefined {
  const { parent_run, run_type, error, query, trace_filter: onRoot } = criteria;
  const isRoot = criteria.execution_order === 1 || criteria.is_root;
  return allOf(
    parent_run !== undefined && compare("eq", "parent_run_id", parent_run),
    run_type !== undefined && compare("eq", "run_type", run_type),
    isRoot !== undefined && compare("eq", "is_root", isRoot),
    error !== undefined && compare(error ? "eq" : "neq", "status", "error"),
    criteria.filter,
    query !== undefined && { kind: "search", text: query },
    onRoot && (criteria.heads ? onRoot : { kind: "trace_filter", filter: onRoot }),
    inTree(criteria.tree_filter),
  );
}

export interface InProject {
  selection: Selection;
  book: Scorebook;
  /** Where the call names its runs, their traces or their thread: a condition that an index serves. */
  among?: Sql;
}

/** The record has no index of examples, which would slow every write, so the copy finds their runs. */
async function namedRuns({ id, reference_example: examples }: Criteria) {
  if (!examples) return id;
  await catchUp();
  const where = and([oneOf(sql`example_id`, examples), id && oneOf(sql`id`, id)]);
  return (await copyRows<{ id: string }>(sql`SELECT id FROM runs WHERE ${where}`)).map(
    (run) => run.id,
  );
}

export async function readCriteria(criteria: Criteria): Promise<InProject[]> {
  const {
    thread,
    trace,
    traces = trace ? [trace] : undefined,
    start_time: from,
    end_time: to,
  } = criteria;
  const id = await namedRuns(criteria);
  const named = criteria.session ?? criteria.session_id;
  const projectIds = named?.length ? named : undefined;
  // A trace is also found by any of its runs, since OpenTelemetry's trace id is not its root's.
  const located = and([
    id && sql`r.id = ANY(${uuids(id)})`,
    traces &&
      sql`r.trace_id = ANY(${uuids(traces)} || ARRAY${apart(sql`SELECT trace_id FROM runs WHERE id = ANY(${uuids(traces)})`)})`,
  ]);
  const holdsThem =
    id || traces ? sql`p.id IN (SELECT project_id FROM runs r WHERE ${located})` : TRUE;
  const books = await loadScorebooks(
    projectIds ? sql`p.id = ANY(${uuids(projectIds)})` : holdsThem,
  );
  const unknown = projectIds?.find((projectId) => !books.has(projectId));
  if (unknown) throw notFound(`Project ${unknown}`);

  const filter = filterOf(criteria);
  const scope = criteria.heads || criteria.is_root ? "traces" : "runs";
  return [...books].map(([projectId, book]) => ({
    selection: { projectId, scope, from, to, filter },
    book,
    among: thread !== undefined ? turnsOf(projectId, [thread]) : (id ?? traces) && located,
  }));
}
