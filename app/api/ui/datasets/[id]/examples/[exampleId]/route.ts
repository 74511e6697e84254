import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { readExample } from "@/lib/features/datasets/example-page";
import { read } from "@/lib/platform/routes/route";

export const GET = read(z.object({ id: uuidSchema, exampleId: z.string() }), ({ id, exampleId }) =>
  readExample(id, exampleId),
);
