// What `steelyard check` sends and gets. Each field of the query is one of its flags.
import { z } from "zod";
import { instantSchema, toInstant } from "@/lib/base/time/instant";
import { betterSchema } from "@/lib/features/compare/schema";
import { filterSchema } from "@/lib/query/filters/parse";
import { boundedNumber, keySchema } from "@/lib/query/scores/feedback";

const UNITS = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

/** Reads `90s`, `30m`, `6h`, `7d` or `2w`. */
export function secondsOf(text: string): number | undefined {
  const [, amount, unit] = /^(\d{1,6})([smhdw])$/.exec(text) ?? [];
  return unit ? Number(amount) * UNITS[unit as keyof typeof UNITS] : undefined;
}

/** A time, or how long before the check began. */
const momentSchema = z
  .string()
  .refine(
    (text) => text === "all" || secondsOf(text) !== undefined || toInstant(text),
    'Expected a time such as 2027-01-31T09:00Z, an age such as 6h or 7d, or "all".',
  );

const SHARE = "Expected a share from 0 to 1, such as 0.9.";
const shareSchema = z.number().min(0, SHARE).max(1, SHARE);

export const checkFields = z.strictObject({
  /** A project's or an experiment's name or id. */
  project: z.string().min(1),
  key: keySchema,
  filter: filterSchema.optional(),
  since: momentSchema.optional(),
  until: momentSchema.optional(),
  min: boundedNumber.optional(),
  max: boundedNumber.optional(),
  min_pass_rate: shareSchema.optional(),
  pass_mark: boundedNumber.optional(),
  baseline: z.string().min(1).optional(),
  baseline_filter: filterSchema.optional(),
  baseline_since: momentSchema.optional(),
  baseline_until: momentSchema.optional(),
  tolerance: boundedNumber.refine((value) => value >= 0, "Must not be negative.").optional(),
  better: betterSchema.optional(),
  min_coverage: shareSchema.default(0.9),
  /** As the first reply gave it, so that every later one covers the same traces. */
  began: instantSchema.optional(),
});
export type CheckQuery = z.output<typeof checkFields>;

export const hasBaseline = (query: CheckQuery) =>
  !!(query.baseline || query.baseline_filter || query.baseline_since || query.baseline_until);

export const checkSchema = checkFields.superRefine((query, context) => {
  const refuse = (field: string, message: string) =>
    context.addIssue({ code: "custom", path: [field], message });
  const { min, max, min_pass_rate, pass_mark, tolerance } = query;
  if ((min ?? max ?? min_pass_rate) === undefined && !hasBaseline(query))
    refuse("min", "Give a least mean, a greatest mean, a least pass rate or a baseline.");
  if (pass_mark !== undefined && min_pass_rate === undefined)
    refuse("pass_mark", "It has no effect without a least pass rate.");
  if (tolerance !== undefined && !hasBaseline(query))
    refuse("tolerance", "It has no effect without a baseline.");
});

const outcomeSchema = z.enum(["pass", "fail", "unknown"]);
const figure = z.number().nullable();

const testSchema = z.object({
  test: z.enum([
    "min",
    "max",
    "pass_rate",
    "baseline",
    "coverage",
    "baseline_coverage",
    "pairs",
    "progress",
  ]),
  outcome: outcomeSchema,
  value: figure,
  limit: z.number(),
  /** Against a baseline, the 95% interval of the difference. */
  low: figure.optional(),
  high: figure.optional(),
  /** How many the value is over: for a coverage, the sampled traces or the baseline's examples. */
  count: z.number(),
});
export type Test = z.output<typeof testSchema>;

export const reportSchema = z.object({
  outcome: outcomeSchema,
  /** Why the outcome is unknown. */
  reason: z.string().nullable(),
  began: z.string(),
  /** Traces with evaluations still to come. Nothing is tested until there are none. */
  waiting: z.number(),
  project: z.object({ id: z.string(), name: z.string() }),
  key: z.string(),
  better: betterSchema,
  tests: z.array(testSchema),
  /** The page that shows what was tested. */
  path: z.string(),
});
export type Report = z.output<typeof reportSchema>;
