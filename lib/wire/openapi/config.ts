import { z } from "zod";
import { applyQuerySchema, exportQuerySchema } from "@/lib/wire/config/receive";
import { KINDS } from "@/lib/wire/config/report";
import type { Operations } from "./operation";

const yaml = { "application/yaml": z.string() };
const named = z.object({ kind: z.enum(KINDS), name: z.string() });
const line = z.object({ text: z.string(), change: z.enum(["kept", "added", "removed"]) });

export const CONFIG: Operations = {
  "GET /api/v1/config": {
    summary: "Export a project's definitions",
    params: exportQuerySchema,
    reply: yaml,
  },
  "POST /api/v1/config": {
    summary: "Apply a file of definitions to a project",
    params: applyQuerySchema,
    body: yaml,
    reply: z.object({
      project: z.object({ id: z.uuid().nullable(), name: z.string(), is_new: z.boolean() }),
      dry_run: z.boolean(),
      changes: z.array(
        named.extend({ action: z.enum(["create", "update", "delete"]), diff: z.array(line) }),
      ),
      kept: z.array(named),
      warnings: z.array(named.extend({ message: z.string() })),
    }),
  },
  "GET /api/v1/config/schema": {
    summary: "Read the JSON Schema of that file",
    reply: z.looseObject({}),
  },
};
