// Tries a judge's unsaved draft on the runs that people have labelled.

import { z } from "zod";
import { stopIfAbandoned } from "@/lib/base/abandon";
import { sum } from "@/lib/base/collections";
import { invalid } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { likelyCalls } from "@/lib/features/evaluators/call-cost";
import { takeCall, usageToday } from "@/lib/features/evaluators/judge/budget";
import { keptRuns } from "@/lib/features/evaluators/judge/examples";
import { judgeRun } from "@/lib/features/evaluators/judge/judge";
import { backfillCap } from "@/lib/features/evaluators/judge/schema";
import { countSpending, pricerOf } from "@/lib/features/evaluators/judge/spend";
import type { Outcome } from "@/lib/features/evaluators/queue/outcome";
import { getEvaluator } from "@/lib/features/evaluators/read";
import { trialSchema } from "@/lib/features/evaluators/schema";
import { loadInScope } from "@/lib/features/evaluators/threads/transcript";
import { checkMethod } from "@/lib/features/evaluators/trial";
import { projectToTry } from "@/lib/query/projects/scorer";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { readChecked } from "./report";
import type { LabelledRun } from "./schema";

const MOST_RUNS = 500;
const RUNS_TO_PRICE = 10;

export const planSchema = z.object({ id: uuidSchema }).and(trialSchema);
export const rehearseSchema = z.object({ runId: uuidSchema }).and(planSchema);

export interface Plan {
  /** Newest first. The examples of both versions are left out. */
  runs: LabelledRun[];
  /** US dollars. Null where the model has no price. */
  costOfEach: number | null;
  /** Null without a cap. */
  callsLeft: number | null;
}

export type Rehearsed = Outcome & { cost: number | null };

async function bothVersions(draft: z.output<typeof planSchema>) {
  const saved = await getEvaluator(draft.id);
  if (saved.type !== "judge" || draft.type !== "judge") {
    throw invalid("type", "Only a judge can be tried on labelled runs.");
  }
  await checkMethod(saved.projectId, draft);
  // Like a backfill, it leaves some of the day's calls for live traffic.
  const cap = saved.dailyCap === null ? null : backfillCap(saved.dailyCap);
  return { saved, cap, draft: { ...draft, id: saved.id } };
}

/** Makes no call. */
export async function planRehearsal(input: z.output<typeof planSchema>): Promise<Plan> {
  const { saved, cap, draft } = await bothVersions(input);
  const examples = [...saved.examples, ...draft.examples];
  const runs = (
    await readChecked(saved.key, await loadScorebook(await projectToTry(saved.projectId)))
  )
    .filter(({ runId, own, people }) => own.length && people.length && !examples.includes(runId))
    .slice(0, MOST_RUNS);
  const price = await pricerOf(draft);
  const some = runs.slice(0, price ? RUNS_TO_PRICE : 0).map(({ runId }) => runId);
  const calls = await likelyCalls(draft, await loadInScope(draft.scope, some));
  return {
    runs,
    costOfEach: price && calls.length > 0 ? sum(calls.map(price)) / calls.length : null,
    callsLeft: cap === null ? null : Math.max(0, cap - (await usageToday(saved.id)).calls),
  };
}

/** One call, which counts toward the judge's cap and spend. It stores no score. */
export async function rehearse(
  { runId, ...input }: z.output<typeof rehearseSchema>,
  stopping?: AbortSignal,
): Promise<Rehearsed> {
  const { saved, cap, draft } = await bothVersions(input);
  const [run] = await loadInScope(draft.scope, await keptRuns(saved.projectId, [runId]));
  if (!run) return { state: "skipped", reason: "The run is gone, or in no thread.", cost: 0 };
  const mayCall = () => takeCall(saved.id, cap);
  const outcome = await judgeRun(draft, run, { mayCall, stopping }).catch((error) => {
    stopIfAbandoned();
    throw error;
  });
  const { inputTokens = 0, outputTokens = 0, cachedTokens: cacheRead } = outcome;
  await countSpending(draft, outcome);
  const price = await pricerOf(draft);
  return {
    ...outcome,
    cost: price?.({ input: inputTokens, output: outputTokens, cacheRead }) ?? null,
  };
}
