import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { readExperimentTable } from "@/lib/features/datasets/experiment-table";
import { read } from "@/lib/platform/routes/route";

export const GET = read(
  z.object({ id: uuidSchema, limit: z.coerce.number().pipe(z.int32().min(1)) }),
  ({ id, limit }) => readExperimentTable(id, limit),
);
