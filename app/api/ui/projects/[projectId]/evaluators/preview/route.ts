import { z } from "zod";
import { ruleSchema } from "@/lib/evaluators/schema";
import { previewVariables } from "@/lib/evaluators/trial";
import { read } from "@/lib/http/route";
import { uuidSchema } from "@/lib/ids";

export const GET = read(
  ruleSchema.extend({ projectId: uuidSchema, path: z.array(z.string()).max(50).default([]) }),
  ({ projectId, path, ...rule }) => previewVariables(projectId, rule, path),
  ["path"],
);
