import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { exactName, typedName } from "@/lib/base/text";
import { variablesOf } from "@/lib/features/evaluators/judge/prompt";
import { judgeSchema } from "@/lib/features/evaluators/judge/schema";
import { LANGUAGES } from "@/lib/platform/sandbox/protocol";
import { filterTextSchema } from "@/lib/query/filters/text-schema";

const RATE = "Enter a share from 0 to 1.";

export const DEFAULT_IDLE_SECONDS = 600;
const LONGEST_IDLE_SECONDS = 7 * 86_400;
const IDLE = `Enter a whole number of seconds, from 0 to ${LONGEST_IDLE_SECONDS} (7 days).`;

/** Which runs an evaluator scores. */
export const ruleSchema = z.object({
  /** The root run of each trace, every run, or each thread as a whole. */
  scope: z.enum(["traces", "runs", "threads"]).default("traces"),
  /** How long a thread must have gone without a turn. */
  idleSeconds: z.int(IDLE).min(0, IDLE).max(LONGEST_IDLE_SECONDS, IDLE).nullish(),
  filter: filterTextSchema,
  samplingRate: z.number({ error: RATE }).min(0, RATE).max(1, RATE).default(1),
});
export type Rule = z.output<typeof ruleSchema>;

export const codeSchema = z.object({
  type: z.literal("code"),
  language: z.enum(LANGUAGES).default("javascript"),
  code: exactName(100_000, "Enter the code."),
});

/** How it scores them. */
export const methodSchema = z.discriminatedUnion(
  "type",
  [
    codeSchema,
    judgeSchema.refine(({ prompt }) => variablesOf(prompt, []).length > 0, {
      path: ["prompt"],
      error: "Use a variable such as {{answer}}, or the model will not see the run.",
    }),
  ],
  { error: 'Expected "code" or "judge".' },
);
export type Method = z.output<typeof methodSchema>;

export const trialSchema = ruleSchema
  .refine(({ scope, idleSeconds }) => scope === "threads" || idleSeconds == null, {
    path: ["idleSeconds"],
    error: 'Only an evaluator with the scope "threads" waits.',
  })
  .and(methodSchema);

export const definitionSchema = z
  .object({
    name: typedName(LIMITS.nameLength, "Enter a name."),
    paused: z.boolean().default(false),
  })
  .and(trialSchema);
export type Definition = z.output<typeof definitionSchema>;

export type OnlineEvaluator = Definition & {
  id: string;
  projectId: string;
  version: number;
  /** The feedback keys that it is known to write. */
  keys: string[];
  createdAt: string;
  modifiedAt: string;
};
