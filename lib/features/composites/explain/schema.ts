import type { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import type { Estimate } from "@/lib/base/statistics/difference";
import type { Period } from "@/lib/base/time/range";
import type { Split } from "@/lib/features/charts/metric";
import {
  type Bucket,
  type BucketSize,
  jsonParam,
  seriesSchema,
} from "@/lib/features/charts/schema";
import type { VersionChange } from "@/lib/query/analytics/version-changes";
import type { Composite } from "@/lib/query/scores/composite";
import { type Scope, selectionSchema } from "@/lib/query/selection/schema";
import { inOrder } from "./periods";
import type { Term, TermChange } from "./terms";

export const overviewSchema = seriesSchema.omit({ key: true }).extend({ compositeId: uuidSchema });
export type OverviewQuery = z.output<typeof overviewSchema>;

const periodParam = jsonParam(selectionSchema.pick({ from: true, to: true }));

export const changeSchema = selectionSchema
  .pick({ projectId: true, scope: true, filter: true })
  .extend({ compositeId: uuidSchema, before: periodParam, after: periodParam })
  .refine(inOrder, {
    error: "The earlier period must end by the time that the later one starts.",
  });
export type ChangeQuery = z.output<typeof changeSchema>;

/** A composite over some runs. */
export interface Summary extends Pick<Bucket, "count" | "avg"> {
  /** What each term adds to the mean. Empty where there is none. */
  contributions: number[];
  /** The 10th and 90th percentiles. */
  band: [number, number] | null;
  /** Null without a pass mark. */
  passed: number | null;
  passRate: number | null;
}

export interface Overview {
  composite: Composite;
  terms: Term[];
  /** As it was asked for, so that a link covers the very same runs. */
  period: Period;
  scope: Scope;
  bucket: BucketSize;
  buckets: (Bucket & Summary)[];
  total: Summary;
  histogram: { edges: number[]; counts: number[] };
  coverage: {
    /** The feedback keys that the composite rests on, however nested. */
    keys: string[];
    /** Runs that have at least one of those. */
    eligible: number;
    /** How many of those runs lack each part. */
    missing: number[];
  };
}

export type Mean = Pick<Bucket, "count" | "avg">;

/** The runs that share a metadata value, a tag or a name. */
export interface Segment {
  split: Split;
  value: string;
}

export interface Cause extends Segment {
  /**
   * `moved`: its runs changed more than the others did. `new` and `grew`: it was absent or rarer
   * before, so its change is measured from the other runs of the earlier period.
   */
  kind: "moved" | "new" | "grew";
  before: Mean;
  after: Mean;
  change: Estimate;
  /** The earlier period's runs outside the segment. */
  othersBefore: Mean;
  /** The change among the runs outside the segment. Null where there are too few. */
  othersChange: number | null;
}

export interface Change {
  before: Mean;
  after: Mean;
  /** Null where a period has no scored run. */
  change: number | null;
  /** Null where a period has too few runs or threads to tell. */
  margin: number | null;
  /** Their changes add up to `change`. */
  parts: TermChange[];
  /** Evaluators whose version is not the same throughout both periods. */
  versions: VersionChange[];
  /** Largest effect first. */
  causes: Cause[];
  /** How many values had enough runs to be tested. */
  tested: number;
}
