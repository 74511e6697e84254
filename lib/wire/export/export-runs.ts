import { z } from "zod";
import { notFound } from "@/lib/base/errors";
import { findProjectByIdOrName } from "@/lib/query/projects/read";
import { projectNameSchema } from "@/lib/query/projects/schema";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { selectionSchema } from "@/lib/query/selection/schema";
import { csvText } from "./csv";
import { download } from "./download";
import { jsonlText } from "./jsonl";

export const exportSchema = selectionSchema
  .omit({ projectId: true })
  .extend({
    /** Its id or its name. */
    project: projectNameSchema,
    format: z.enum(["csv", "jsonl"], "Expected csv or jsonl.").default("jsonl"),
  })
  .strict();

export async function exportRuns({
  project: wanted,
  format,
  ...view
}: z.output<typeof exportSchema>) {
  const project = await findProjectByIdOrName(wanted);
  if (!project) throw notFound(`Project ${wanted}`);
  const write = format === "csv" ? csvText : jsonlText;
  const chunks = write({ ...view, projectId: project.id }, await loadScorebook(project.id));
  return download(chunks, project.name, format);
}
