import { z } from "zod";
import { keySchema } from "@/lib/feedback/schema";
import { selectionSchema } from "@/lib/runs/schema";
import { timezoneSchema } from "@/lib/time/zone";

export const bucketSizeSchema = z.enum(["hour", "day", "week"]);
export type BucketSize = z.output<typeof bucketSizeSchema>;

/** A missing `from` or `to` stretches to the first or last run. */
export const seriesSchema = selectionSchema.extend({
  /** The score to average. Without one, the series counts runs. */
  key: keySchema.optional(),
  /** Chosen to suit the period where missing. */
  bucket: bucketSizeSchema.optional(),
  timezone: timezoneSchema,
});
export type SeriesQuery = z.output<typeof seriesSchema>;

export interface Bucket {
  start: string;
  end: string;
  /** Runs that have the score. */
  count: number;
  /** Null where the bucket is empty. */
  avg: number | null;
}

export interface Series {
  bucket: BucketSize;
  buckets: Bucket[];
  total: Pick<Bucket, "count" | "avg">;
}
