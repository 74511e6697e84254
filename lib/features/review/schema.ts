import { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { freeText, typedName } from "@/lib/base/text";
import { filterTextSchema } from "@/lib/query/filters/text-schema";
import { boundedNumber, keySchema } from "@/lib/query/scores/feedback";
import { outputSchema } from "@/lib/query/scores/output";
import { selectionSchema } from "@/lib/query/selection/schema";

/** The most that one request adds, and the most that a rule leaves waiting. */
export const MOST_ITEMS = 10_000;
/** A sample of more runs than this is drawn from, and speaks for, so many of them taken at random. */
export const MOST_IN_FRAME = 50_000;
export const MOST_CRITERIA = 20;
export const NOTE_LENGTH = 20_000;

const whole = (max: number) => {
  const expected = `Enter a whole number from 1 to ${max.toLocaleString("en-US")}.`;
  return z.int({ error: expected }).min(1, expected).max(max, expected);
};

const formSchema = z.discriminatedUnion("type", [
  ...outputSchema.options,
  z.object({ type: z.literal("text") }),
]);
/** The answers that a key takes. */
export type AnswerForm = z.output<typeof formSchema>;

const meaningsSchema = z.record(freeText(200), freeText(2000)).optional();

export const criterionSchema = z.object({
  key: keySchema,
  description: freeText(5000).default(""),
  /** Null follows the key's judge or feedback config. */
  form: formSchema.nullable().default(null),
  isRequired: z.boolean().default(true),
  /** What labels mean, and what scores mean. */
  labelMeanings: meaningsSchema,
  scoreMeanings: meaningsSchema,
});
export type StoredCriterion = z.output<typeof criterionSchema>;
export type Criterion = StoredCriterion & { form: AnswerForm };

export const rubricSchema = z
  .array(criterionSchema)
  .max(MOST_CRITERIA, `Use at most ${MOST_CRITERIA} keys.`)
  .refine((all) => distinct(all.map(({ key }) => key)).length === all.length, "Use each key once.");

/** A selection of runs as it is stored, with its filter as text. */
export const sourceSchema = selectionSchema
  .pick({ scope: true, from: true, to: true })
  .extend({ filter: filterTextSchema });
export type Source = z.output<typeof sourceSchema>;

const RATE = "Enter a rate above 0% and up to 100%.";

const ruleSchema = sourceSchema
  .pick({ scope: true, filter: true })
  .extend({ samplingRate: z.number({ error: RATE }).gt(0, RATE).max(1, RATE) });
export type QueueRule = z.output<typeof ruleSchema>;

export const settingsSchema = z.object({
  name: typedName(LIMITS.nameLength, "Enter a name."),
  description: freeText(5000).default(""),
  instructions: freeText(20_000).default(""),
  rubric: rubricSchema.default([]),
  reviewers: whole(20).default(1),
  rule: ruleSchema.nullable().default(null),
});
export type Settings = z.output<typeof settingsSchema>;

/** The runs that a queue's random items are drawn from. */
export interface Population {
  selection: Source;
  /** The score that they must have. */
  having: string | null;
}

export const sizeSchema = whole(MOST_ITEMS);

export const startSampleSchema = z.object({
  projectId: uuidSchema,
  keys: z.array(keySchema).max(MOST_CRITERIA),
  having: keySchema.nullable().default(null),
  selection: sourceSchema,
  size: sizeSchema,
  /** Draws more for this queue, from the runs that it first drew from. */
  queueId: uuidSchema.optional(),
});

export interface Queue extends Settings {
  id: string;
  projectId: string | null;
  sample: Population | null;
  createdAt: string;
  modifiedAt: string;
}

export interface QueueView extends Queue {
  /** Its rubric, with a form for every key. */
  criteria: Criterion[];
}

export interface Sample extends Population {
  queueId: string;
  name: string;
  /** The drawn runs, labelled or not, but for any that got its label ahead of its turn. */
  runIds: string[];
  size: number;
  labelled: number;
}

export const answerSchema = z.object({
  key: keySchema,
  score: boundedNumber.optional(),
  label: z.string().max(LIMITS.nameLength).optional(),
  /** The answer to a key that takes text. */
  text: z.string().max(NOTE_LENGTH).optional(),
});
export type Answer = z.output<typeof answerSchema>;

/** One thing that a reviewer did with an item. Each replaces what they did with it before. */
export const stepSchema = z.object({
  id: uuidSchema,
  runId: uuidSchema,
  kind: z.enum(["label", "skip", "undo"]),
  answers: z.array(answerSchema).max(MOST_CRITERIA).default([]),
  note: z.string().max(NOTE_LENGTH).default(""),
});
export type Step = z.output<typeof stepSchema>;

export interface Progress {
  items: number;
  /** Items that have all their reviews. */
  done: number;
}

/** A queue as one reviewer finds it. */
export interface Standing extends Progress {
  /** The runs that are kept for them, in order. */
  held: string[];
  labelled: number;
  skipped: number;
  /** Items that still need them, those that others hold included. */
  left: number;
}
