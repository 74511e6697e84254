import { z } from "zod";
import {
  EXAMPLE_ROLES,
  exampleExportSchema,
  exampleImportSchema,
} from "@/lib/wire/examples/options";
import type { Operations } from "./operation";

const files = { "text/csv": z.string(), "application/x-ndjson": z.string() };

export const EXAMPLE_FILES: Operations = {
  "POST /api/v1/datasets/{id}/import": {
    summary: "Import a file of examples",
    params: exampleImportSchema,
    body: { ...files, "application/json": z.unknown() },
    reply: z.object({
      ...{ added: z.int(), updated: z.int(), unchanged: z.int() },
      columns: z.array(z.object({ name: z.string(), role: z.enum(EXAMPLE_ROLES) })),
      refused: z.array(z.object({ line: z.int(), reason: z.string() })),
      refused_count: z.int(),
    }),
  },
  "GET /api/v1/datasets/{id}/export": {
    summary: "Export a dataset's examples",
    params: exampleExportSchema,
    reply: files,
  },
};
