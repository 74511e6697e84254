import { type ScoreSummary, summariseScores } from "@/lib/features/charts/score-summaries";
import { usersOf } from "@/lib/features/composites/read";
import { usageToday } from "@/lib/features/evaluators/judge/budget";
import { backfillCap } from "@/lib/features/evaluators/judge/schema";
import { readSpent } from "@/lib/features/evaluators/judge/spend";
import { readProgress } from "@/lib/features/evaluators/queue/backfill";
import { countByState } from "@/lib/features/evaluators/queue/log";
import { readRest } from "@/lib/features/evaluators/queue/rest";
import { db } from "@/lib/platform/db/client";
import { loadScorebook, type Scorebook } from "@/lib/query/scores/scorebook";
import { findOwners } from "./key-owners";
import { listEvaluators } from "./read";
import type { Activity, EvaluatorSummary } from "./replies";
import type { OnlineEvaluator } from "./schema";

async function readToday(evaluator: OnlineEvaluator): Promise<Activity["today"]> {
  if (evaluator.type !== "judge") return null;
  const usage = await usageToday(evaluator.id);
  const { dailyCap } = evaluator;
  return { ...usage, backfillWaits: dailyCap !== null && usage.calls >= backfillCap(dailyCap) };
}

// Reads go together, since each would otherwise wait behind another of ingest's transactions.
export async function readActivity(evaluator: OnlineEvaluator): Promise<Activity> {
  const [resting, counts, backfill, today, spent] = await Promise.all([
    readRest(evaluator.id),
    countByState(evaluator.id, evaluator.projectId),
    readProgress(evaluator.id),
    readToday(evaluator),
    evaluator.type === "judge" ? readSpent(evaluator) : null,
  ]);
  return { resting, counts, backfill, today, spent };
}

const UNSCORED = { mean: null, scored: 0, sparkline: [] };

/** Without `scores`, it is what a save can report at once. */
export async function summariseEvaluator(
  evaluator: OnlineEvaluator,
  loaded?: Scorebook,
  scores?: ScoreSummary,
): Promise<EvaluatorSummary> {
  const { projectId, keys } = evaluator;
  const book = loaded ?? (await loadScorebook(projectId));
  const { mean, scored, sparkline } = scores?.scored ? scores : UNSCORED;
  const users = new Set(keys.flatMap((own) => usersOf(book, own)));
  const [activity, sharesWith] = await Promise.all([
    readActivity(evaluator),
    findOwners(db(), evaluator, keys),
  ]);
  return {
    ...evaluator,
    ...activity,
    ...{ mean, scored, sparkline },
    usedBy: [...users].map((composite) => composite.name),
    sharesWith,
  };
}

export async function listEvaluatorSummaries(projectId: string, timezone: string) {
  const [book, evaluators] = await Promise.all([
    loadScorebook(projectId),
    listEvaluators(projectId),
  ]);
  const firstKeys = evaluators.flatMap(({ keys }) => keys.slice(0, 1));
  const summaryOf = await summariseScores(projectId, book, firstKeys, timezone);
  return Promise.all(
    evaluators.map((evaluator) => {
      const [key] = evaluator.keys;
      return summariseEvaluator(evaluator, book, key ? summaryOf(key) : undefined);
    }),
  );
}
