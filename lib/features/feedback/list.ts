import { notFound } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { inKeyProjectSql } from "@/lib/platform/access/scope";
import { db } from "@/lib/platform/db/client";
import {
  and,
  instant,
  join,
  listed,
  rows,
  type Sql,
  type SqlClient,
  sql,
  uuids,
} from "@/lib/platform/db/sql";
import type { Composite } from "@/lib/query/scores/composite";
import { COMPOSITE_SOURCE } from "@/lib/query/scores/feedback";
import { FEEDBACK_COLUMNS, type FeedbackRecord } from "@/lib/query/scores/feedback-records";
import { withRollupsAmong } from "@/lib/query/scores/rollups";
import { loadScorebooks, type Scorebook } from "@/lib/query/scores/scorebook";
import { compositeFeedbackId } from "./composite-id";
import { runsWithFeedback } from "./holders";

export interface FeedbackQuery {
  runIds?: string[];
  projectIds?: string[];
  keys?: string[];
  sources?: string[];
  offset: number;
  limit: number;
}

/** Stored feedback, or a composite dressed as feedback. */
export interface ListedFeedback extends Omit<FeedbackRecord, "runId"> {
  /** Null for feedback on a whole project. */
  runId: string | null;
  traceId: string | null;
  projectId: string | null;
  isComposite: boolean;
}

const storedSql = (where: Sql) => sql`
  SELECT ${FEEDBACK_COLUMNS}, r.trace_id AS "traceId", p.id AS "projectId", false AS "isComposite"
  FROM feedback f JOIN runs r ON r.id = f.run_id
    LEFT JOIN projects p ON p.id = coalesce(r.project_id, r.id)
  WHERE p.deleted_at IS NULL AND ${inKeyProjectSql(sql`coalesce(p.id, f.only_project_id)`)}
    AND ${where}`;

const LIVE = sql`f.deleted_at IS NULL`;

function compositeSql(book: Scorebook, composite: Composite, where: Sql): Sql {
  const { id, name, projectId, version, createdAt, modifiedAt } = composite;
  const score = book.sql(name);
  const metadata = JSON.stringify({ composite_id: id, composite_version: version });
  return sql`
    SELECT ${id}::uuid, r.id AS "runId", ${name}::text, ${score}, NULL::float8, ${COMPOSITE_SOURCE}::text,
      ${instant("greatest(r.received_at, c.created_at)")},
      ${instant("greatest(r.received_at, c.modified_at)")},
      NULL, NULL, NULL, ${metadata}::text, NULL, false,
      NULL::uuid, NULL::uuid, NULL::uuid, NULL::uuid, NULL::int,
      r.trace_id, r.project_id, true
    FROM runs r, (SELECT ${createdAt}::timestamptz AS created_at, ${modifiedAt}::timestamptz AS modified_at) c
    WHERE ${where} AND (r.project_id = ${projectId}::uuid AND ${score} IS NOT NULL) IS TRUE`;
}

async function read(query: Sql, client: SqlClient = db()): Promise<ListedFeedback[]> {
  const found = await rows<ListedFeedback & { runId: string }>(client, query);
  return found.map((item) => ({
    ...item,
    id: item.isComposite ? compositeFeedbackId(item.runId, item.id) : item.id,
    runId: item.runId === item.projectId ? null : item.runId,
    traceId: item.runId === item.projectId || !item.projectId ? null : item.traceId,
  }));
}

export async function listFeedback(query: FeedbackQuery): Promise<ListedFeedback[]> {
  const { runIds, projectIds, keys, sources, limit } = query;
  const inProjects = projectIds && sql`p.id = ANY(${uuids(projectIds)})`;
  const holdsRuns =
    runIds && sql`p.id IN (SELECT project_id FROM runs WHERE id = ANY(${uuids(runIds)}))`;
  const books = await loadScorebooks(and([inProjects, holdsRuns]));
  const isWanted = ({ name }: Composite) =>
    (keys?.includes(name) ?? true) && (sources?.includes(COMPOSITE_SOURCE) ?? true);
  const passes = and([
    LIVE,
    inProjects,
    keys && sql`f.key = ANY(${keys}::text[])`,
    sources && sql`f.source = ANY(${sources}::text[])`,
  ]);

  const found: ListedFeedback[] = [];
  let { offset } = query;
  for await (const ids of runIds ? [runIds] : runsWithFeedback(books, keys)) {
    const onRuns = sql`r.id = ANY(${listed(ids)})`;
    const composites = [...books.values()].flatMap((book) =>
      [...book.composites.values()].filter(isWanted).map((one) => compositeSql(book, one, onRuns)),
    );
    const all = await withRollupsAmong(
      sql`(${join([storedSql(sql`${onRuns} AND ${passes}`), ...composites], " UNION ALL ")}) listed`,
      onRuns,
    );
    const page = await read(sql`SELECT * FROM ${all}
      ORDER BY "runId", "isComposite", "createdAt", id OFFSET ${offset} LIMIT ${limit - found.length}`);
    if (found.push(...page) === limit) break;
    const [passed] =
      page.length === 0 && offset > 0
        ? await rows<{ count: number }>(db(), sql`SELECT count(*)::int FROM ${all}`)
        : [];
    offset = passed ? offset - passed.count : 0;
  }
  return found;
}

async function findCompositeFeedback(id: string): Promise<ListedFeedback | undefined> {
  const composites = await db().composite.findMany({ where: { deletedAt: null } });
  const runIds = composites.map((composite) => compositeFeedbackId(id, composite.id));
  const keys = composites.map((composite) => composite.name);
  const candidates = await listFeedback({ runIds, keys, offset: 0, limit: 10_000 });
  return candidates.find((item) => item.id === id);
}

export async function getFeedback(id: string): Promise<ListedFeedback> {
  const uuid = toUuid(id);
  const [stored] = uuid ? await read(storedSql(sql`${LIVE} AND f.id = ${uuid}::uuid`)) : [];
  const found = stored ?? (uuid && (await findCompositeFeedback(uuid)));
  if (!found) throw notFound(`Feedback ${id}`);
  return found;
}

/** Returns a function that finds a record as the present caller sees it, even if it is deleted. */
export function feedbackFinder({ id }: { id: string }) {
  const query = storedSql(sql`f.id = ${id}::uuid`);
  return async (client: SqlClient) => (await read(query, client)).at(0);
}
