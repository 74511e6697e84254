import { z } from "zod";
import { invalid } from "@/lib/base/errors";
import { fromDate, instantSchema } from "@/lib/base/time/instant";
import { offsetPageSchema, unsupported } from "../query-params";

export const cursorPageSchema = z.object({
  cursor: z.string().optional(),
  page_size: offsetPageSchema.shape.limit,
});

/** For a list whose cursor is a position. */
export function offsetAt(cursor = "0"): number {
  const offset = Number(cursor);
  if (Number.isSafeInteger(offset) && offset >= 0) return offset;
  throw invalid("cursor", "This is not a cursor that the server gave.");
}

export const windowSchema = z.object({
  min_start_time: instantSchema.optional(),
  max_start_time: instantSchema.optional(),
});

/** Where a query's window starts unless it says otherwise. */
export const dayAgo = () => fromDate(new Date(Date.now() - 86_400_000));

export const UNSUPPORTED = {
  ai_search: unsupported,
  sem_filter: unsupported,
  min_feedback_modified_at: unsupported,
  max_feedback_modified_at: unsupported,
};

/** The details may be asked for, and are left out. */
export const COSTS = [
  ...["TOTAL_COST", "PROMPT_COST", "COMPLETION_COST"],
  ...["PROMPT_COST_DETAILS", "COMPLETION_COST_DETAILS"],
  ...["PROMPT_TOKEN_DETAILS", "COMPLETION_TOKEN_DETAILS"],
];

export const TOKENS = ["PROMPT_TOKENS", "COMPLETION_TOKENS", "TOTAL_TOKENS"];

/** Reads upper-case names as the set of fields that they stand for. */
export const selectsSchema = (names: string[], always: string[] = []) =>
  z
    .array(z.enum(names, { error: ({ input }) => `${JSON.stringify(input)} cannot be selected.` }))
    .default([])
    .transform(
      (selects): ReadonlySet<string> =>
        new Set([
          ...always,
          ...selects.map((name) => name.toLowerCase().replace(/^latency_p\d+$/, "$&_seconds")),
        ]),
    );
