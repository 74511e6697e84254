import { z } from "zod";
import { and, or, type Sql, sql, TRUE, uuids } from "@/lib/db/sql";
import { notFound } from "@/lib/errors";
import { filterSchema } from "@/lib/filters/parse";
import { filterSql } from "@/lib/filters/to-sql";
import { allOf, compare, type Filter } from "@/lib/filters/tree";
import { uuidSchema } from "@/lib/ids";
import { PAYLOAD_FIELDS } from "@/lib/ingest/batch";
import { LIMITS } from "@/lib/limits";
import { readPage } from "@/lib/runs/page";
import { type RecordRow, recordColumns, toRecords } from "@/lib/runs/records";
import { loadScorebooks, type Scorebook } from "@/lib/scores/scorebook";
import { instantSchema } from "@/lib/time/instant";
import { withoutNulls } from "./query-params";
import { toWireRuns } from "./runs";

const idsSchema = z.preprocess((ids) => [ids].flat(), z.array(uuidSchema));
const unsupported = z.never({ error: "Steelyard does not support this argument." });

const criteriaSchema = z
  .object({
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
    filter: filterSchema,
    trace_filter: filterSchema,
    tree_filter: filterSchema,
    query: unsupported,
    reference_example: unsupported,
  })
  .partial();
type Criteria = z.output<typeof criteriaSchema>;

export const runQuerySchema = withoutNulls(
  criteriaSchema.extend({
    select: z.array(z.string()).optional(),
    order: z.enum(["asc", "desc"]).default("desc"),
    // The SDKs send the caller's total here and follow the cursor, so a page may be shorter.
    limit: z.int().min(1).default(100),
    cursor: z.string().optional(),
  }),
);

function ownFilter(criteria: Criteria): Filter | undefined {
  const { parent_run, run_type, error, start_time, end_time, filter } = criteria;
  const isRoot = criteria.execution_order === 1 || criteria.is_root;
  return allOf(
    parent_run !== undefined && compare("eq", "parent_run_id", parent_run),
    run_type !== undefined && compare("eq", "run_type", run_type),
    isRoot !== undefined && compare("eq", "is_root", isRoot),
    error !== undefined && compare(error ? "eq" : "neq", "status", "error"),
    start_time !== undefined && compare("gte", "start_time", start_time),
    end_time !== undefined && compare("lt", "start_time", end_time),
    filter,
  );
}

function projectSql(criteria: Criteria, projectId: string, book: Scorebook): Sql {
  const own = ownFilter(criteria);
  const inTrace = (filter: Filter, among: Sql) =>
    sql`EXISTS (SELECT FROM runs t WHERE t.trace_id = r.trace_id AND t.project_id = ${projectId}::uuid
          AND ${among} AND ${filterSql(filter, book, "t")})`;
  return and([
    sql`r.project_id = ${projectId}::uuid`,
    own && filterSql(own, book),
    criteria.trace_filter && inTrace(criteria.trace_filter, sql`t.is_head`),
    criteria.tree_filter && inTrace(criteria.tree_filter, TRUE),
  ]);
}

/** The condition on `runs r`, and the scorebooks of the projects that it covers. */
async function compileCriteria(criteria: Criteria) {
  const { id, trace } = criteria;
  const projectIds = criteria.session ?? criteria.session_id;
  const located = and([
    id && sql`r.id = ANY(${uuids(id)})`,
    trace !== undefined &&
      sql`r.trace_id = coalesce((SELECT trace_id FROM runs WHERE id = ${trace}::uuid), ${trace}::uuid)`,
  ]);
  const holdsThem =
    id || trace ? sql`p.id IN (SELECT project_id FROM runs r WHERE ${located})` : TRUE;
  const books = await loadScorebooks(
    projectIds ? sql`p.id = ANY(${uuids(projectIds)})` : holdsThem,
  );
  const unknown = projectIds?.find((projectId) => !books.has(projectId));
  if (unknown) throw notFound(`Project ${unknown}`);
  const inProjects = or(
    [...books].map(([projectId, book]) => projectSql(criteria, projectId, book)),
  );
  return { where: and([located, inProjects]), books };
}

// Python cannot read a run without these, whatever was selected.
const ALWAYS = ["id", "name", "run_type", "start_time", "trace_id", "dotted_order", "session_id"];

export async function queryRuns(query: z.output<typeof runQuerySchema>, origin: string) {
  const { where, books } = await compileCriteria(query);
  const selected = query.select && new Set([...ALWAYS, ...query.select]);
  const needsEvents = selected?.has("first_token_time");
  const payloads = PAYLOAD_FIELDS.filter(
    (field) => !selected || selected.has(field) || (field === "events" && needsEvents),
  );
  const { rows, next } = await readPage<RecordRow>(
    { ...query, where, limit: Math.min(query.limit, LIMITS.pageSize) },
    recordColumns(payloads),
  );
  const runs = await toWireRuns(await toRecords(rows, books), origin);
  const pick = (run: object) => Object.entries(run).filter(([name]) => selected?.has(name));
  return {
    runs: selected ? runs.map((run) => Object.fromEntries(pick(run))) : runs,
    cursors: { next },
  };
}
