import { NIL } from "uuid";
import { stopIfAbandoned } from "@/lib/base/abandon";
import { distinct } from "@/lib/base/collections";
import { orNull } from "@/lib/base/errors";
import { judgeRun } from "@/lib/features/evaluators/judge/judge";
import { checkVariables } from "@/lib/features/evaluators/judge/paths";
import { readVariables } from "@/lib/features/evaluators/judge/variables";
import type { Outcome } from "@/lib/features/evaluators/queue/outcome";
import type { Subject } from "@/lib/features/evaluators/queue/subjects";
import { sql } from "@/lib/platform/db/sql";
import { copyRows } from "@/lib/query/copy/read";
import { parseFilter } from "@/lib/query/filters/parse";
import { projectToTry } from "@/lib/query/projects/scorer";
import { findPage, idsOf } from "@/lib/query/runs/page";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { runsIn } from "@/lib/query/selection/in-copy";
import { ownSql } from "@/lib/query/selection/rule";
import { checkCode, runCode, runCodeBriefly } from "./code/code";
import type { PromptPreview, TrialResult } from "./replies";
import type { Method, Rule } from "./schema";
import { loadInScope, threadFields } from "./threads/transcript";
import { copyLatestTurnSql } from "./threads/turns";

/** A judge's are few, because each is a paid call. */
const TRIAL_RUNS = { code: 10, judge: 3 };
const PATIENCE_MS = 2000;

/** The newest finished runs that pass the filter, whether or not they are sampled. */
export async function recentSubjects(
  ownerId: string,
  rule: Rule,
  limit: number,
): Promise<Subject[]> {
  const projectId = await projectToTry(ownerId);
  const book = await loadScorebook(projectId);
  if (rule.scope === "threads") {
    const isLatest = await copyLatestTurnSql({ ...rule, projectId, samplingRate: 1 }, book);
    const turns = await copyRows<{ id: string }>(
      sql`SELECT r.id ${runsIn({ projectId, scope: "traces" }, isLatest)}
          ORDER BY r.start_time DESC, r.id DESC LIMIT ${limit}::int`,
    );
    return loadInScope(rule.scope, idsOf(turns));
  }
  const { rows } = await findPage(
    { projectId, scope: rule.scope, filter: parseFilter(rule.filter) },
    book,
    {
      also: ownSql({ ...rule, samplingRate: 1 }),
      patience: PATIENCE_MS,
      order: "desc",
      limit,
    },
  );
  return loadInScope(rule.scope, idsOf(rows));
}

/** Refuses code that does not load, and a prompt that no run could fill. */
export async function checkMethod(projectId: string, method: Rule & Method): Promise<void> {
  if (method.type === "code") await checkCode({ ...method, projectId });
  else checkVariables(method);
}

/** Scores recent runs, and stores nothing. */
export async function tryEvaluator(
  projectId: string,
  draft: Rule & Method,
  stopping?: AbortSignal,
) {
  await checkMethod(projectId, draft);
  const subjects = await recentSubjects(projectId, draft, TRIAL_RUNS[draft.type]);
  const outcomes: Outcome[] = [];
  if (draft.type === "judge") {
    for (const subject of subjects) {
      const outcome = judgeRun(draft, subject, { stopping });
      outcomes.push(await outcome.finally(stopIfAbandoned));
    }
  } else {
    outcomes.push(...(await runCode({ ...draft, projectId }, subjects)));
  }
  return subjects.map(({ id, threadId, name, preview }, index): TrialResult => {
    const {
      retryAfter: _,
      isBlocked: __,
      cachedTokens: ___,
      ...outcome
    } = outcomes[index] as Outcome;
    return { runId: id, threadId, runName: name, preview, ...outcome };
  });
}

/** What the fields that a prompt reads hold on one recent run. */
export async function previewVariables(
  projectId: string,
  rule: Rule,
  paths: string[],
): Promise<PromptPreview | null> {
  const [run] = await recentSubjects(projectId, rule, 1);
  if (!run) return null;
  const variables = paths.map((path) => ({ name: path, path }));
  const values = [...(await readVariables(variables, run))];
  return { runId: run.id, threadId: run.threadId, runName: run.name, values };
}

/** Lets code show its keys in a project that has no runs yet. */
const EXAMPLE = {
  name: "example",
  run_type: "chain",
  status: "success",
  start_time: "2026-01-01T00:00:00.000000Z",
  end_time: "2026-01-01T00:00:01.000000Z",
  inputs: { input: "Hello", question: "Hello" },
  outputs: { output: "Hello", answer: "Hello" },
  question: "Hello",
  answer: "Hello",
  error: null,
  tags: [],
  extra: { metadata: {} },
  total_tokens: 0,
  total_cost: 0,
  feedback_stats: {},
};
const STAND_IN = JSON.stringify({
  ...EXAMPLE,
  ...threadFields([EXAMPLE]),
  trace: [EXAMPLE],
  reference: "Hello",
  example: { inputs: EXAMPLE.inputs, outputs: EXAMPLE.outputs, metadata: {} },
});

/** The keys that a method will write, as far as trying it shows. Its project may be yet to come. */
export async function foreseeKeys(projectId: string, draft: Rule & Method): Promise<string[]> {
  if (draft.type === "judge") return [draft.key];
  const recent = await orNull(recentSubjects(projectId, { ...draft, filter: "" }, 3));
  const runs = [...(recent ?? []), { json: STAND_IN, projectId, traceId: NIL }];
  const outcomes = await runCodeBriefly({ ...draft, projectId }, runs);
  return distinct(outcomes.flatMap(({ scores = [] }) => scores.map(({ key }) => key)));
}
