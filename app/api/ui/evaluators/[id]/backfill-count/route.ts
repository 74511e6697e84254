import { z } from "zod";
import { backfillSchema, countBackfill } from "@/lib/evaluations/backfill";
import { read } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";

export const GET = read(
  backfillSchema.extend({ id: uuidSchema, rescore: z.stringbool() }),
  ({ id, ...plan }) => countBackfill(id, plan),
);
