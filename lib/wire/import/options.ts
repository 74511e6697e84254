import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { freeText } from "@/lib/base/text";
import { timezoneSchema } from "@/lib/base/time/zone";
import { projectNameSchema } from "@/lib/query/projects/schema";

/** What a column can become. */
export const ROLES = [
  "input",
  "output",
  "score",
  "label",
  "comment",
  "metadata",
  "start_time",
  "end_time",
  "latency",
  "latency_ms",
  "name",
  "run_type",
  "status",
  "error",
  "tags",
  "thread_id",
  "id",
  "parent_id",
  "input_tokens",
  "output_tokens",
  "total_tokens",
  "total_cost",
  "skip",
] as const;
export type Role = (typeof ROLES)[number];

/** The roles that fill a feedback record. */
export const FEEDBACK: Role[] = ["score", "label", "comment"];

export const DELIMITERS = { tab: "\t", semicolon: ";", pipe: "|", comma: "," } as const;

export const IMPORT_LIMITS = {
  fileBytes: 20 * 2 ** 30,
  /** In characters. A row is held whole. */
  rowLength: 250 * 2 ** 20,
  columns: 1000,
  listedRefusals: 1000,
};

function isEncoding(label: string): boolean {
  try {
    return !!new TextDecoder(label);
  } catch {
    return false;
  }
}

const oneOf = <const Values extends readonly string[]>(values: Values) =>
  z.enum(values, `Expected one of ${values.join(", ")}.`);

// A column's name may hold "=", and a role never does.
export const columnSchemaOf = <const Roles extends readonly string[]>(roles: Roles) =>
  z
    .string()
    .transform((text) => /^(.*)=(.*)$/s.exec(text)?.slice(1) ?? [text, ""])
    .pipe(
      z.tuple([z.string(), z.enum(roles, `Expected NAME=ROLE, with one of ${roles.join(", ")}.`)]),
    );

export const importOptionsSchema = z.object({
  format: oneOf(["csv", "json", "jsonl"]).optional(),
  encoding: z.string().refine(isEncoding, "Expected a name such as windows-1252.").default("utf-8"),
  delimiter: oneOf(["comma", "semicolon", "tab", "pipe"]).optional(),
  /** The line that names the columns. */
  header: z.coerce.number().int().min(1).optional(),
  /** What rows such as "Total" and "sum" are. */
  totals: oneOf(["skip", "data"]).optional(),
  decimal: oneOf(["point", "comma"]).optional(),
  dates: oneOf(["dmy", "mdy", "ymd"]).optional(),
  /** For times that name no zone. */
  timezone: timezoneSchema,
  column: z.array(columnSchemaOf(ROLES)).default([]),
});
export type ImportOptions = z.output<typeof importOptionsSchema>;

export const importQuerySchema = importOptionsSchema
  .extend({
    project: projectNameSchema.optional(),
    project_id: uuidSchema.optional(),
    /** What to do if `project` is a former name. */
    renamed: oneOf(["merge", "new"]).optional(),
    /** What becomes of an import that read this file another way. */
    earlier: oneOf(["replace", "keep"]).optional(),
    file_name: freeText(1000).optional(),
  })
  .strict()
  .refine(({ project, project_id }) => (project === undefined) !== (project_id === undefined), {
    path: ["project"],
    error: "Give either the project's name or project_id.",
  });
export type ImportQuery = z.output<typeof importQuerySchema>;

export const importsQuerySchema = z.strictObject({ project_id: uuidSchema.optional() });

export const undoSchema = z.strictObject({ id: uuidSchema, force: z.stringbool().default(false) });

/** The options that settle where a file's rows and cells are. */
export type LayoutOptions = Pick<
  ImportOptions,
  "format" | "encoding" | "delimiter" | "header" | "totals"
>;

export const formatOf = (fileName: string): ImportOptions["format"] => {
  if (/\.[ct]sv$/i.test(fileName)) return "csv";
  if (/\.(jsonl|ndjson)$/i.test(fileName)) return "jsonl";
  return /\.json$/i.test(fileName) ? "json" : undefined;
};
