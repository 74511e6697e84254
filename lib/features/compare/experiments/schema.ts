import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { betterSchema, type Comparison, type SideName } from "@/lib/features/compare/schema";
import type { VersionChange } from "@/lib/query/analytics/version-changes";
import { keySchema } from "@/lib/query/scores/feedback";
import type { ScoreName } from "@/lib/query/scores/replies";

export const pairSchema = z.object({
  /** The baseline. Without one, B is shown alone. */
  a: uuidSchema.optional(),
  b: uuidSchema,
  /** Without one, the score that the dataset leads with. */
  key: keySchema.optional(),
  better: betterSchema.optional(),
});
export type PairQuery = z.output<typeof pairSchema>;

/** How an example fared in B, in the order in which rows are listed. `lost`: only A has a score for it. */
export const CHANGES = [
  "worse",
  "lost",
  "better",
  "same",
  "unscored",
  "edited",
  "onlyA",
  "onlyB",
] as const;
export type ExampleChange = (typeof CHANGES)[number];

export const rowsSchema = pairSchema.extend({
  show: z.enum(CHANGES).optional(),
  /** Only this one's row. */
  example: uuidSchema.optional(),
  offset: z.coerce.number().int().min(0).max(1e9).default(0),
});
export type RowsQuery = z.output<typeof rowsSchema>;

export const pairExampleSchema = pairSchema
  .pick({ a: true, b: true })
  .extend({ example: uuidSchema });

export interface ExperimentComparison extends Comparison {
  /** Every score that either experiment has. */
  names: ScoreName[];
  /** Whether the two are scored by different projects' definitions. */
  isScoredApart: boolean;
  versions: VersionChange[];
  /** What summary evaluators gave each experiment as a whole. */
  summaries: ({ key: string } & Record<SideName, number | null>)[];
}

/** One trace of an example. */
export interface Repetition {
  id: string;
  score: number | null;
  status: string;
}

export interface Attempts {
  /** The mean over the repetitions. */
  score: number | null;
  /** The worst first. */
  runs: Repetition[];
  /** Previews of the worst one. */
  output: string | null;
  error: string | null;
}

export interface ExampleRow extends Record<SideName, Attempts> {
  id: string;
  change: ExampleChange;
  difference: number | null;
  /** Previews of the example as the later side ran it. */
  input: string | null;
  reference: string | null;
}

export interface ExampleRows {
  rows: ExampleRow[];
  counts: Partial<Record<ExampleChange, number>>;
  /** The offset of the next page. */
  next: number | null;
}
