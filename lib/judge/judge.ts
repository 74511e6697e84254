import { v5 } from "uuid";
import { isUserError } from "@/lib/errors";
import type { Outcome } from "@/lib/evaluations/outcome";
import type { Subject } from "@/lib/evaluations/subjects";
import { clip } from "@/lib/text";
import { openConnection } from "./connections";
import { fillPrompt, variablesOf } from "./prompt";
import type { Judge } from "./schema";
import { readVariables } from "./variables";
import { instructionsFor, readVerdict, replySchemaFor } from "./verdict";

const REASONING_LENGTH = 10_000;

/**
 * Goes out with every call, and so comes back in the trace of an endpoint that is itself traced.
 * It differs by project, so that nobody can dodge a judge by typing it.
 */
const markOf = (projectId: string) => v5("judge", projectId);

const tokenCount = (count?: number) =>
  count !== undefined && count >= 0 && count < 1e9 ? Math.round(count) : undefined;

interface Conditions {
  /** Asked just before the call. */
  mayCall?: () => Promise<boolean>;
  stopping?: AbortSignal;
}

async function consult(judge: Judge, run: Subject, { mayCall, stopping }: Conditions) {
  const mark = markOf(run.projectId);
  if (run.json.includes(mark)) {
    return { state: "skipped", reason: "This run is a judge's own call." } as const;
  }
  const variables = variablesOf(judge.prompt, judge.variables);
  const values = await readVariables(variables, run);
  const absent = variables.find(({ name }) => values.get(name) === null);
  if (absent) return { state: "skipped", reason: `This run has no ${absent.path}.` } as const;

  const endpoint = await openConnection(judge.connectionId);
  // The model clients are large, and most servers never need them.
  const { callModel } = await import("./call");
  if (mayCall && !(await mayCall())) {
    return { state: "capped", reason: "The judge had used up its calls for the day." } as const;
  }
  const began = performance.now();
  const reply = await callModel(endpoint, {
    ...judge,
    system: `${instructionsFor(judge.output)}\nReference: ${mark}`,
    prompt: fillPrompt(judge.prompt, values),
    schema: replySchemaFor(judge.output),
    stopping,
  });
  return { ...reply, seconds: (performance.now() - began) / 1000 };
}

export async function judgeRun(
  judge: Judge,
  run: Subject,
  conditions: Conditions = {},
): Promise<Outcome> {
  const reply = await consult(judge, run, conditions).catch((error) => {
    if (!isUserError(error)) throw error;
    return { state: "failed", reason: error.message } as const;
  });
  if (reply.state) return { state: reply.state, reason: reply.reason };
  const { seconds } = reply;
  if ("error" in reply) {
    return { state: "failed", reason: reply.error, retryAfter: reply.retryAfter, seconds };
  }
  const cost = {
    seconds,
    inputTokens: tokenCount(reply.inputTokens),
    outputTokens: tokenCount(reply.outputTokens),
  };
  const verdict = readVerdict(reply.text, judge.output);
  if ("error" in verdict) return { state: "failed", reason: verdict.error, ...cost };
  const { score, label, reasoning } = verdict;
  const notes = reasoning ? clip(reasoning, REASONING_LENGTH) : undefined;
  return { state: "scored", scores: [{ key: judge.key, score, label }], notes, ...cost };
}
