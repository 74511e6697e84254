import type { Instant } from "@/lib/base/time/instant";
import type { Db } from "@/lib/platform/db/client";
import {
  and,
  FALSE,
  instant,
  or,
  rows,
  type Sql,
  type SqlClient,
  sql,
  uuids,
} from "@/lib/platform/db/sql";
import { scorerSql } from "@/lib/query/projects/scorer";
import {
  type CompositeInput,
  definitionOf,
  type Formula,
  LEVELS,
  type Level,
  reachOf,
} from "@/lib/query/scores/composite";
import { type Test, when } from "@/lib/query/scores/expression";
import { FAILED } from "@/lib/query/scores/formula";
import type { Part } from "@/lib/query/scores/part";
import { inThreadsOf, withRollupsAmong } from "@/lib/query/scores/rollups";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import { inTracesOf } from "@/lib/query/selection/relatives";

/** Moves the traces of these runs to extended retention, for good. */
export async function markEvaluated(tx: SqlClient, runIds: string[]): Promise<void> {
  if (runIds.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO evaluated_runs SELECT DISTINCT unnest(${uuids(runIds)}) ORDER BY 1 ON CONFLICT DO NOTHING`;
}

/** What each version of every composite scored, with the last moment at which one did. */
async function pastReaches(projectId: string, client: Db) {
  const versions = await rows<{ definition: CompositeInput; until: Instant | null }>(
    client,
    sql`SELECT definition, ${instant("until")} AS until FROM (
          SELECT v.definition,
            coalesce(lead(v.created_at) OVER (PARTITION BY c.id ORDER BY v.version), c.deleted_at) AS until
          FROM composites c JOIN composite_versions v ON v.composite_id = c.id
          WHERE c.project_id = ${scorerSql(projectId)}) versions
        ORDER BY versions.until NULLS LAST`,
  );
  const reaches = versions.map(({ definition, until }) => ({
    formula: reachOf(definitionOf(definition)),
    until,
  }));
  return [...new Map(reaches.map((it) => [JSON.stringify(it.formula), it])).values()];
}

/** Whether a formula scores the run `r` from feedback, or for having failed. */
function earnedSql(formula: Formula, book: Scorebook): Sql {
  // A name that was a key may since have gone to a composite of a higher level.
  const isBelow = ({ key }: Part) =>
    LEVELS.indexOf(book.formulas.levelOf(key)) <= LEVELS.indexOf(formula.level);
  if (!formula.parts.every(isBelow)) return FALSE;
  const tests: Test[] = [[book.someFeedback(formula)]];
  const { score } = book.formulas.stepsOf(formula);
  const earned = when(tests, score, formula.errorScore == null ? undefined : when([FAILED], score));
  return sql`${book.toSql(earned)} IS NOT NULL`;
}

/**
 * Whether an online evaluator has scored the run `r`, in the traces of the `runs r` that `among`
 * finds. Composites store no scores, so theirs are worked out from their versions.
 */
export async function loadScoredTest(projectId: string, among: Sql, client: Db): Promise<Sql> {
  const book = await loadScorebook(projectId, client);
  const reaches = await pastReaches(projectId, client);
  const scoredAt = (levels: Level[]) =>
    or(
      reaches
        .filter(({ formula }) => levels.includes(formula.level))
        .map(({ formula, until }) =>
          and([earnedSql(formula, book), !!until && sql`r.received_at <= ${until}::timestamptz`]),
        ),
    );
  const inTraces = inTracesOf(among);
  const tests = [
    await withRollupsAmong(scoredAt(["run", "trace"]), inTraces, client),
    // As a plain subquery, the planner might read the whole table to hash it.
    sql`(SELECT true FROM evaluated_runs e WHERE e.run_id = r.id) IS NOT NULL`,
  ];
  if (reaches.every(({ formula }) => formula.level !== "thread")) return or(tests);
  const isScored = await withRollupsAmong(scoredAt(["thread"]), inTraces, client);
  const threads = await rows<{ id: string }>(
    client,
    sql`SELECT r.thread_id AS id FROM runs r WHERE ${inThreadsOf(projectId, inTraces)} AND ${isScored} IS TRUE`,
  );
  return or([
    ...tests,
    sql`(r.is_head AND r.thread_id = ANY(${threads.map(({ id }) => id)}::text[])) IS TRUE`,
  ]);
}
