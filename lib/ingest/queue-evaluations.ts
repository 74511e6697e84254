import { distinct } from "@/lib/base/collections";
import { bulkTransaction } from "@/lib/platform/db/bulk";
import {
  and,
  apart,
  join,
  rows,
  type Sql,
  type SqlClient,
  sql,
  uuids,
} from "@/lib/platform/db/sql";
import { loadScorebooks } from "@/lib/query/scores/scorebook";
import { inTracesOf } from "@/lib/query/selection/relatives";
import { dependenciesOf, NO_SCORES, type Rule, ruleSql } from "@/lib/query/selection/rule";
import { dueSql, FACT_WORDS, factsNamed, scoreAgain } from "./await-facts";
import type { RunWrite } from "./batch";
import type { Relinked } from "./relink";
import { wakeRunner } from "./wake-evaluators";

export interface Changes {
  runs?: Pick<RunWrite, "id" | "kind">[];
  /** Feedback that was created, updated or deleted. */
  feedback?: { runId: string }[];
  /** Stored runs whose facts the write changed. The write itself fills this in. */
  relinked?: Relinked[];
}

const endedLongBefore = (time: Sql) =>
  sql`coalesce(r.end_time, r.start_time) < ${time} - interval '1 day'`;
/** Old runs go behind live traffic. */
const STATE = sql`CASE WHEN ${endedLongBefore(sql`now()`)} THEN 'backlog' ELSE 'queued' END`;
/** A judge's calls cost money, so it leaves these to a backfill, which is counted first. */
const IS_IMPORTED = endedLongBefore(sql`r.received_at`);

/**
 * An update can overtake its run's creation, which alone may hold the inputs, name and parent.
 * The creation queues the run when it comes, so only an update that is a whole run need not wait.
 */
const IS_WHOLE = sql`(SELECT NOT p.unposted OR r.has_inputs AND r.latency IS NOT NULL
  FROM payloads p WHERE p.run_id = r.id)`;

/** The primary key is what makes a run be scored once, however often it is sent. */
async function queueEvaluations(
  tx: SqlClient,
  { runs = [], feedback = [], relinked = [] }: Changes,
): Promise<number> {
  const written = distinct(runs.map((run) => run.id));
  const touched = distinct([...written, ...feedback.map((record) => record.runId)]);
  if (touched.length === 0) return 0;
  const evaluators = await rows<
    Rule & { id: string; projectId: string; isJudge: boolean; words: string[] }
  >(
    tx,
    sql`SELECT e.id, p.id AS "projectId", scope, filter,
          CASE WHEN p.scored_by IS NULL THEN sampling_rate ELSE 1 END AS "samplingRate",
          method ->> 'type' = 'judge' AS "isJudge", ${FACT_WORDS} AS words
        FROM evaluators e JOIN projects p ON coalesce(p.scored_by, p.id) = e.project_id
        WHERE e.deleted_at IS NULL AND NOT paused AND ${written.length > 0 ? sql`true` : sql`filter <> ''`}
          AND p.id IN (SELECT DISTINCT project_id FROM runs WHERE id = ANY(${uuids(touched)}))
        ORDER BY e.id`,
  );
  const rules = evaluators.map((evaluator) => ({ evaluator, needs: dependenciesOf(evaluator) }));
  const scored = rules.filter(({ needs }) => needs.feedback).map((it) => it.evaluator.projectId);
  const books =
    scored.length > 0 ? await loadScorebooks(sql`p.id = ANY(${uuids(scored)})`, tx) : undefined;

  const posted = new Set(runs.filter(({ kind }) => kind === "post").map(({ id }) => id));
  const late = relinked.map(({ id }) => id);
  const selects: Sql[] = [];
  let again = 0;
  for (const { evaluator, needs } of rules) {
    const reads = factsNamed(evaluator.words);
    const filterWaits = needs.facts && needs.absence;
    again += await scoreAgain(tx, evaluator.id, { reads, filterWaits }, relinked);
    // Feedback on an old run is no reason to score it, unless that may be why it matches.
    const ids = [...(needs.feedback ? touched : written), ...(needs.facts ? late : [])];
    if (ids.length === 0) continue;
    const listed = sql`r.id = ANY(${uuids(ids)})`;
    const book = books?.get(evaluator.projectId) ?? NO_SCORES;
    // A child's feedback can change a score that shows on its head.
    const relatives = needs.relatives || (needs.feedback && book.spansRuns);
    const among = relatives ? inTracesOf(listed) : listed;
    const allPosted = !relatives && ids.every((id) => posted.has(id));
    const passes = and([
      sql`r.project_id = ${evaluator.projectId}::uuid`,
      evaluator.isJudge && sql`NOT ${IS_IMPORTED}`,
      !allPosted && IS_WHOLE,
      await ruleSql(evaluator, book, among, tx),
    ]);
    // IS TRUE keeps the planner from reading the whole project while its statistics are young.
    selects.push(
      sql`SELECT r.id, ${evaluator.id}::uuid, ${STATE}, ${dueSql(reads, filterWaits)}
          FROM runs r WHERE ${among} AND ${passes} IS TRUE`,
    );
  }
  if (selects.length === 0) return again;
  return (
    again +
    (await tx.$executeRaw`
    INSERT INTO evaluations (run_id, evaluator_id, state, state_at)
    SELECT * FROM ${apart(join(selects, " UNION ALL "))} due ON CONFLICT DO NOTHING`)
  );
}

/** A transaction that ends by queueing the evaluations that its changes call for, and by `last`. */
export async function transactionThatQueues<T>(
  changes: Changes,
  work: (tx: SqlClient) => Promise<T>,
  last?: (tx: SqlClient) => Promise<unknown>,
): Promise<T> {
  const { result, queued } = await bulkTransaction(async (tx) => {
    const result = await work(tx);
    const [queued] = await Promise.all([queueEvaluations(tx, changes), last?.(tx)]);
    return { result, queued };
  });
  if (queued > 0) wakeRunner();
  return result;
}
