import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { readScoring } from "@/lib/features/datasets/experiment-table";
import { read } from "@/lib/platform/routes/route";

export const GET = read(z.object({ id: uuidSchema }), ({ id }) => readScoring(id));
