import { z } from "zod";
import { readCoverage } from "@/lib/composites/summary";
import { keySchema } from "@/lib/feedback/schema";
import { read } from "@/lib/http/route";
import { LIMITS } from "@/lib/limits";
import { projectIdSchema } from "@/lib/projects/schema";

const schema = projectIdSchema.extend({ key: z.array(keySchema).max(LIMITS.partsPerComposite) });

export const GET = read(schema, ({ projectId, key }) => readCoverage(projectId, key), ["key"]);
