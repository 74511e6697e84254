import { OPEN_STATES } from "@/lib/features/evaluators/queue/outcome";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { and, or, type Sql, sql, TRUE } from "@/lib/platform/db/sql";
import { copyRow } from "@/lib/query/copy/read";
import { parseFilter } from "@/lib/query/filters/parse";
import { when } from "@/lib/query/scores/expression";
import { ONE } from "@/lib/query/scores/formula";
import { SHOWS } from "@/lib/query/scores/levels";
import { isRequired } from "@/lib/query/scores/part";
import { copyFilterSql, runsIn } from "@/lib/query/selection/in-copy";
import { ownTests, runScopeOf } from "@/lib/query/selection/rule";
import type { Scope } from "@/lib/query/selection/schema";
import { inTraces, runsOf, type Selected } from "./subject";
import { hasEvaluations, writersOf } from "./waiting";

const isLatestTurn = ({ book }: Selected) =>
  sql`${book.toSql(when(SHOWS.thread, ONE))} IS NOT NULL`;

/** Whether the evaluator's filter and sampling pick the trace of the head `r`, or for a thread's score, its thread. */
async function picksSql(evaluator: OnlineEvaluator, subject: Selected, isOfThreads: boolean) {
  const { project, book } = subject;
  const [projectId, scope] = [project.id, runScopeOf(evaluator)];
  const rule = project.scoredBy ? { ...evaluator, samplingRate: 1 } : evaluator;
  const { inScope, sampled } = ownTests(rule);
  const byThread = isOfThreads || evaluator.scope === "threads";
  const from = byThread ? undefined : subject.period.from;
  const filter = parseFilter(evaluator.filter);
  const passes = and([
    inScope,
    sampled,
    await copyFilterSql({ projectId, scope, from, filter }, book),
  ]);
  const inTrace =
    scope === "traces" ? passes : inTraces(runsIn({ projectId, scope, from }, passes));
  if (!byThread) return inTrace;
  return sql`(${isLatestTurn(subject)}
    AND r.thread_id IN (SELECT r.thread_id ${runsIn({ projectId, scope: "traces" }, inTrace)}))`;
}

/** Whether every evaluator that the score needs picks the head `r`. A key that none writes is expected on every trace. */
async function sampledSql(key: string, subject: Selected, isOfThreads: boolean): Promise<Sql> {
  const parts = subject.book.composites.get(key)?.parts.filter((part) => part.key) ?? [];
  const required = parts.filter(isRequired);
  const tests = await Promise.all([
    ...(required.length > 0 ? required : parts).map(({ key = "" }) =>
      sampledSql(key, subject, isOfThreads),
    ),
    ...writersOf([key], subject.evaluators).map((one) => picksSql(one, subject, isOfThreads)),
  ]);
  return required.length > 0 || tests.length === 0 ? and(tests) : or(tests);
}

/** Whether the evaluator picks the trace of the head `r` and never got to it, as when it was paused or not yet there. */
async function missedSql(evaluator: OnlineEvaluator, subject: Selected): Promise<Sql> {
  const book = subject.book.unreviewed();
  const hasAny = or(evaluator.keys.map((key) => sql`${book.sql(key)} IS NOT NULL`));
  return sql`(${await picksSql(evaluator, subject, false)}
    AND NOT ${inTraces(sql`${runsOf(subject, "runs")} AND ${hasAny}`)}
    AND NOT ${await hasEvaluations(subject, [evaluator], ["skipped"])}) IS TRUE`;
}

/** Neither an assumed part nor another run's score may hide an evaluator that is out of order. */
async function brokenSql(key: string, subject: Selected): Promise<Sql> {
  const { book, evaluators } = subject;
  const writers = writersOf(book.keysUnder(key), evaluators);
  return or(
    await Promise.all([
      hasEvaluations(subject, writers, ["failed", "capped", ...OPEN_STATES]),
      ...(book.composites.has(key) ? writers.map((writer) => missedSql(writer, subject)) : []),
    ]),
  );
}

export interface Coverage {
  traces: number;
  examples: number;
  sampled: number;
  /** Of the sampled ones. */
  scored: number;
}

export async function readCoverage(
  subject: Selected,
  key: string,
  scope: Scope,
): Promise<Coverage> {
  const { traces } = subject;
  const book = subject.book.unreviewed();
  const isOfThreads = book.formulas.levelOf(key) === "thread";
  const hasScore = sql`${book.sql(key)} IS NOT NULL`;
  const isBroken = await brokenSql(key, subject);
  const isScored = and([
    scope === "traces" ? hasScore : inTraces(sql`${runsOf(subject, scope)} AND ${hasScore}`),
    or([sql`NOT ${isBroken}`, and([sql`r.status = 'error'`, sql`${book.scoresFailures(key)}`])]),
  ]);
  const found = await copyRow<Coverage & { allScored: number }>(sql`
    SELECT count(*) AS traces, count(DISTINCT example_id) AS examples, count(*) FILTER (is_scored) AS "allScored",
      count(*) FILTER (is_sampled) AS sampled, count(*) FILTER (is_sampled AND is_scored) AS scored
    FROM (SELECT r.example_id, ${isScored} AS is_scored, ${await sampledSql(key, subject, isOfThreads)} AS is_sampled
          ${traces} AND ${isOfThreads ? isLatestTurn(subject) : TRUE})`);
  // No evaluator picks any of these traces, so whatever scores them must score them all.
  return found.sampled > 0 ? found : { ...found, sampled: found.traces, scored: found.allScored };
}
