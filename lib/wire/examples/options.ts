import { z } from "zod";
import { columnSchemaOf, importOptionsSchema } from "@/lib/wire/import/options";

/** What a column can become. */
export const EXAMPLE_ROLES = [
  "input",
  "reference",
  "metadata",
  "split",
  "id",
  "source",
  "skip",
] as const;
export type ExampleRole = (typeof EXAMPLE_ROLES)[number];

export const exampleImportSchema = importOptionsSchema
  .pick({ format: true, encoding: true, delimiter: true, header: true, totals: true })
  .extend({ column: z.array(columnSchemaOf(EXAMPLE_ROLES)).default([]) })
  .strict();
export type ExampleImportOptions = z.output<typeof exampleImportSchema>;

export const exampleExportSchema = z.strictObject({
  format: z.enum(["csv", "jsonl"], "Expected csv or jsonl.").default("jsonl"),
  split: z.string().optional(),
});

export interface Refused {
  line: number;
  reason: string;
}

export interface ExampleImportReport {
  added: number;
  updated: number;
  unchanged: number;
  columns: { name: string; role: ExampleRole }[];
  /** The first of them. */
  refused: Refused[];
  refused_count: number;
}
