import { type Db, db, transaction } from "@/lib/db/client";
import { instant, rows, type Sql, sql, uuids } from "@/lib/db/sql";
import { notFound } from "@/lib/errors";
import { eraseTraces } from "@/lib/runs/delete";
import { lockRuns } from "@/lib/runs/lock";
import { scanInSlices } from "@/lib/sums/slices";
import { fromDate, type Instant } from "@/lib/time/instant";
import { loadScoredTest } from "./extend";
import { readPeriods } from "./periods";
import type { Periods, RetentionImpact, Tier, TraceRetention } from "./schema";

const DAY_MS = 86_400_000;
const TRACES_PER_SLICE = 5000;

type ScoredTest = Awaited<ReturnType<typeof loadScoredTest>>;

/**
 * The tier of the trace of `runs r`, and the time that its age counts from: the later of its start
 * and its last arrival, so that imported history is not swept at once.
 */
const standingSql = (isScored: ScoredTest): Sql => sql`LATERAL (
  SELECT CASE WHEN bool_or(${isScored("t")}) THEN 'extended' ELSE 'base' END AS tier,
    greatest(min(t.start_time), max(t.received_at)) AS since
  FROM runs t WHERE t.trace_id = r.trace_id AND t.project_id::text = r.project_id::text) standing`;

const daysAgo = (days: number) => fromDate(new Date(Math.max(0, Date.now() - days * DAY_MS)));

/** The expired traces among the heads `r` that meet a condition. */
async function findExpired(client: Db, projectId: string, periods: Periods, among: Sql) {
  const isScored = await loadScoredTest(projectId, client);
  const base = sql`${daysAgo(periods.baseDays)}::timestamptz`;
  const extended = sql`${daysAgo(periods.extendedDays)}::timestamptz`;
  // Most survivors are scored at their head, which spares reading the rest of their trace.
  return rows<{ id: string; tier: Tier }>(
    client,
    sql`SELECT DISTINCT r.trace_id AS id, tier FROM runs r, ${standingSql(isScored)}
        WHERE r.is_head AND ${among} AND (r.start_time < ${extended} OR NOT ${isScored("r")})
          AND since < CASE tier WHEN 'base' THEN ${base} ELSE ${extended} END`,
  );
}

/** Hands over the traces that are past their period, oldest first and a few thousand at a time. */
export async function visitExpired(
  projectId: string,
  periods: Periods,
  visit: (traces: { id: string; tier: Tier }[]) => Promise<void> | void,
): Promise<void> {
  const whole = {
    projectId,
    scope: "traces" as const,
    from: fromDate(new Date(0)),
    to: daysAgo(periods.baseDays),
  };
  await scanInSlices(
    whole,
    async ({ from, to }) => {
      const inSlice = sql`r.project_id = ${projectId}::uuid
        AND r.start_time >= ${from}::timestamptz AND r.start_time < ${to}::timestamptz`;
      await visit(await findExpired(db(), projectId, periods, inSlice));
      return [];
    },
    TRACES_PER_SLICE,
  );
}

/** Deletes those of the traces that are still expired once they are locked, and counts them. */
export const eraseIfExpired = (projectId: string, periods: Periods, traceIds: string[]) =>
  transaction(async (tx) => {
    await lockRuns(tx, traceIds);
    const listed = sql`r.trace_id = ANY(${uuids(traceIds)}) AND r.project_id::text = ${projectId}`;
    const expired = await findExpired(tx, projectId, periods, listed);
    return eraseTraces(
      tx,
      projectId,
      expired.map((trace) => trace.id),
    );
  });

export async function countExpired(projectId: string, periods: Periods): Promise<RetentionImpact> {
  const impact = { base: 0, extended: 0 };
  await visitExpired(projectId, periods, (traces) => {
    for (const { tier } of traces) impact[tier]++;
  });
  return impact;
}

export async function readTraceRetention(
  projectId: string,
  runId: string,
): Promise<TraceRetention> {
  const [standing] = await rows<{ tier: Tier; since: Instant }>(
    db(),
    sql`SELECT tier, ${instant("since")} AS since FROM runs r, ${standingSql(await loadScoredTest(projectId, db()))}
        WHERE r.id = ${runId}::uuid AND r.project_id = ${projectId}::uuid`,
  );
  if (!standing) throw notFound(`Run ${runId}`);
  const { tier, since } = standing;
  const days = (await readPeriods(projectId))?.[`${tier}Days`];
  return {
    tier,
    expiresAt: days ? new Date(Date.parse(since) + days * DAY_MS).toISOString() : null,
  };
}
