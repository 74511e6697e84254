import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/base/log";
import { limitKeys, runCodeBriefly } from "@/lib/features/evaluators/code/code";
import { takeCall, usageToday } from "@/lib/features/evaluators/judge/budget";
import { judgeRun } from "@/lib/features/evaluators/judge/judge";
import { backfillCap } from "@/lib/features/evaluators/judge/schema";
import { countSpending } from "@/lib/features/evaluators/judge/spend";
import { findEvaluators } from "@/lib/features/evaluators/read";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { gatherThreads } from "@/lib/features/evaluators/threads/gather";
import { loadInScope } from "@/lib/features/evaluators/threads/transcript";
import { db } from "@/lib/platform/db/client";
import { sql } from "@/lib/platform/db/sql";
import { advanceBackfill } from "./backfill-feed";
import { finish } from "./finish";
import { type Claim, claim, findDue, heldSql, type Job, RENEW_MS, release, renew } from "./lease";
import type { Outcome, Result } from "./outcome";
import { postpone, rest } from "./rest";
import type { Subject } from "./subjects";
import { withdrawUnmatched } from "./withdraw";

const BATCH = { first: 20, most: 250, ofThreads: 20 };
/** After a batch that emptied the queue, code rests for so many times as long as that took. */
const REST = { times: 5, mostMs: 1000 };
const CALL_ATTEMPTS = 3;
const LONGEST_WAIT_SECONDS = 3600;
/** Beyond these, the evaluation itself may be what keeps ending the process. */
const MOST_CLAIMS = 30;

/** Whether the evaluator `e` may work now. */
export const IS_AWAKE = sql`NOT e.paused AND coalesce(e.resting_until <= now(), true)`;

type JudgeEvaluator = OnlineEvaluator & { type: "judge" };

const resultOf = ({ id, projectId, threadId }: Subject, outcome: Outcome): Result => ({
  ...outcome,
  runId: id,
  projectId,
  threadId,
});

/** One evaluator's work in this process. Each has its own, so none waits for another. */
export class Lane {
  #batch = BATCH.first;
  /** Batches take turns in the sandbox, so that an evaluator never holds more than one thread. */
  #lastTurn: Promise<unknown> = Promise.resolve();
  readonly #busyWith = new Set<string>();

  constructor(
    readonly evaluatorId: string,
    readonly stopping: AbortSignal,
  ) {}

  /** Does one batch, or one judge call. Returns whether there may be more to do at once. */
  async step(): Promise<boolean> {
    const [evaluator] = await findEvaluators(sql`e.id = ${this.evaluatorId}::uuid AND ${IS_AWAKE}`);
    if (!evaluator) return false;
    const withBacklog = await mayBackfill(evaluator);
    const limit = evaluator.type === "code" ? this.#batch : evaluator.concurrency;
    const found = await findDue(evaluator.id, { limit, withBacklog, except: this.#busyWith });
    if (found.length === 0) return advanceBackfill(evaluator, withBacklog);
    // Steps run side by side, and one of them may have taken a run in the meantime.
    const free = found.filter((id) => !this.#busyWith.has(id));
    const due = evaluator.type === "code" ? free : free.slice(0, 1);
    for (const id of due) this.#busyWith.add(id);
    const began = performance.now();
    try {
      // The rule may have been narrowed since they were queued.
      const wanted = await withdrawUnmatched(evaluator, due);
      if (wanted.length > 0) await this.#hold(evaluator, await claim(evaluator.id, wanted));
    } finally {
      for (const id of due) this.#busyWith.delete(id);
    }
    // A batch costs much the same however small, so steady traffic is left to gather.
    if (evaluator.type === "code" && found.length < limit) {
      await sleep(Math.min(REST.mostMs, REST.times * (performance.now() - began)));
    }
    return true;
  }

  async #hold(evaluator: OnlineEvaluator, held: Claim): Promise<void> {
    const keepAlive = () =>
      renew(held).catch((err) => log.warn({ err }, "A lease was not renewed"));
    const renewal = setInterval(keepAlive, RENEW_MS);
    try {
      await this.#work(evaluator, held);
    } catch (error) {
      if (!this.stopping.aborted) throw error;
      await release(held);
    } finally {
      clearInterval(renewal);
    }
  }

  async #work(evaluator: OnlineEvaluator, claimed: Claim): Promise<void> {
    const { scope } = evaluator;
    const held = scope === "threads" ? await gatherThreads(evaluator, claimed) : claimed;
    const only = (keep: (job: Job) => boolean) => ({ ...held, jobs: held.jobs.filter(keep) });
    const reason = "It was interrupted too many times. The server's log may have the cause.";
    const hopeless = held.jobs.filter((job) => job.attempts > MOST_CLAIMS);
    const givenUp = hopeless.map(({ runId }): Result => ({ runId, state: "failed", reason }));
    await finish(evaluator, held, givenUp);

    const { jobs } = only((job) => job.attempts <= MOST_CLAIMS);
    const subjects = await loadInScope(
      scope,
      jobs.map((job) => job.runId),
    );
    if (subjects.length < jobs.length) {
      const deleted = only((job) => !subjects.some(({ id }) => id === job.runId));
      await db().$executeRaw`DELETE FROM evaluations WHERE ${heldSql(deleted)}`;
    }
    const [job, subject] = [jobs[0], subjects[0]];
    if (!job || !subject) return;
    if (evaluator.type === "judge") return this.#judge(evaluator, held, job, subject);

    const turn = this.#lastTurn.then(() => runCodeBriefly(evaluator, subjects));
    this.#lastTurn = turn.catch(() => {});
    const outcomes = limitKeys(evaluator.keys, await turn);
    const results = outcomes.map((outcome, at) => resultOf(subjects[at] as Subject, outcome));
    await finish(evaluator, held, results);
    const untried = new Set(subjects.slice(outcomes.length).map(({ id }) => id));
    await release(only(({ runId }) => untried.has(runId)));
    // Slow code gets small batches, so that live traffic is never far from the front.
    const next = untried.size > 0 ? outcomes.length : Math.max(this.#batch, outcomes.length * 2);
    this.#batch = Math.min(scope === "threads" ? BATCH.ofThreads : BATCH.most, next);
  }

  async #judge(judge: JudgeEvaluator, held: Claim, job: Job, subject: Subject): Promise<void> {
    const { id, dailyCap } = judge;
    const cap = dailyCap !== null && job.isBackfill ? backfillCap(dailyCap) : dailyCap;
    const mayCall = () => takeCall(id, cap);
    const outcome = await judgeRun(judge, subject, { mayCall, stopping: this.stopping });
    const { state, reason = "", retryAfter, isBlocked, inputTokens, outputTokens } = outcome;
    if (inputTokens || outputTokens) await countSpending(judge, outcome);
    if (state === "capped" && job.isBackfill) return release(held);
    if (isBlocked) return postpone(held, { seconds: LONGEST_WAIT_SECONDS, reason, attempts: 1 });
    if (retryAfter !== undefined) {
      const { attempts } = job;
      const seconds = Math.min(LONGEST_WAIT_SECONDS, retryAfter || 4 ** (attempts - 1));
      if (attempts < CALL_ATTEMPTS) return postpone(held, { seconds, reason, attempts });
      if (retryAfter > 0) await rest(id, { seconds, reason });
    }
    await finish(judge, held, [resultOf(subject, outcome)]);
  }
}

async function mayBackfill(evaluator: OnlineEvaluator): Promise<boolean> {
  if (evaluator.type === "code" || evaluator.dailyCap === null) return true;
  return (await usageToday(evaluator.id)).calls < backfillCap(evaluator.dailyCap);
}
