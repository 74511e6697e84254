import { z } from "zod";
import type { Period } from "@/lib/base/time/range";
import type { Mean } from "@/lib/features/composites/explain/schema";
import type { TermChange } from "@/lib/features/composites/explain/terms";
import type { VersionChange } from "@/lib/query/analytics/version-changes";
import { filterSchema } from "@/lib/query/filters/parse";
import type { Level } from "@/lib/query/scores/composite";
import { keySchema } from "@/lib/query/scores/feedback";
import { type Scope, selectionSchema } from "@/lib/query/selection/schema";

export const CONFIDENCE = 0.95;

export const SIDES = ["a", "b"] as const;
export type SideName = (typeof SIDES)[number];

/** Which way a score is better, where the caller knows more than its settings say. */
export const betterSchema = z.enum(["higher", "lower"]);
export type Better = z.output<typeof betterSchema>;

export const groupsSchema = selectionSchema.omit({ scope: true }).extend({
  key: keySchema,
  /** Each of these holds beside `filter`. */
  a: filterSchema.optional(),
  b: filterSchema.optional(),
  better: betterSchema.optional(),
});
export type GroupsQuery = z.output<typeof groupsSchema>;

/** The traces of a group, with or without the score. */
export interface Traffic {
  traces: number;
  latencyP50: number | null;
  latencyP95: number | null;
  /** Means over the traces where these are known. */
  cost: number | null;
  tokens: number | null;
  errorRate: number | null;
  /** The share that has the score, of the finished traces, or of the threads for a thread's score. */
  coverage: number | null;
}

export interface Side extends Mean, Traffic {}

export interface Contrast extends Record<SideName, Mean> {
  /** B minus A. Null where a group has no mean. */
  difference: number | null;
  /** The ends of its interval. Null too where a group is a single cluster. */
  low: number | null;
  high: number | null;
  /** For two experiments, the examples that the means are over. */
  pairs: number | null;
  /** Scored runs that are in both groups. */
  inBoth: number;
}

export interface Comparison extends Contrast {
  key: string;
  /** Null for a feedback key. */
  compositeId: string | null;
  level: Level;
  /** `runs` where child runs have the score. */
  scope: Scope;
  better: Better;
  /** The feedback keys that the score rests on. */
  keys: string[];
  /** Whether people have corrected any of those, which a comparison leaves out. */
  isReviewed: boolean;
  a: Side;
  b: Side;
  verdict: "better" | "worse" | "unclear";
  /** For an unclear difference, about how many more scores, or examples, would show it. */
  needed: number | null;
  /** Whether any scored runs count as one piece of evidence. */
  isClustered: boolean;
  /** Their changes add up to the difference. */
  parts: TermChange[];
}

export interface GroupComparison extends Comparison {
  /** As it was asked for, so that a link covers the very same runs. */
  period: Period;
  versions: VersionChange[];
  /** Child runs have the score, and the filters tested their traces. */
  isByTrace: boolean;
}
