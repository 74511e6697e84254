import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { instantSchema } from "@/lib/base/time/instant";
import { contrastGroups } from "@/lib/features/compare/groups";
import { filterSchema } from "@/lib/query/filters/parse";
import { keySchema } from "@/lib/query/scores/feedback";
import { withoutNulls } from "./query-params";

export const compareQuerySchema = withoutNulls(
  z
    .strictObject({
      session_id: uuidSchema,
      key: keySchema,
      a: filterSchema,
      b: filterSchema,
      start_time: instantSchema.optional(),
      end_time: instantSchema.optional(),
    })
    .refine(({ start_time: from, end_time: to }) => !from || !to || from < to, {
      path: ["end_time"],
      error: "Must be after start_time.",
    }),
);

export async function queryComparison(query: z.output<typeof compareQuerySchema>) {
  const { session_id: projectId, start_time: from, end_time: to, ...rest } = query;
  const { a, b, difference, low, high } = await contrastGroups({ ...rest, projectId, from, to });
  return { a, b, difference, low, high };
}
