import { z } from "zod";
import { parse } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { dig } from "@/lib/base/json/dig";
import { JsonText, stringify } from "@/lib/base/json/json-text";
import { membersOf, readJson, readMember } from "@/lib/base/json/read";
import { freeText } from "@/lib/base/text";
import { instantSchema } from "@/lib/base/time/instant";
import { hasWriteOnlyKey } from "@/lib/platform/access/scope";
import { readText } from "@/lib/platform/http/body";
import { listKeyStats } from "@/lib/query/analytics/key-stats";
import { summaryScores } from "@/lib/query/datasets/experiments";
import { filterSchema } from "@/lib/query/filters/parse";
import { findProjectByName, listProjects } from "@/lib/query/projects/read";
import { type Project, projectNameSchema } from "@/lib/query/projects/schema";
import {
  flagSchema,
  holdsAll,
  jsonObjectSchema,
  offsetPageSchema,
  pageOf,
  unsupported,
  withoutNulls,
} from "./query-params";
import { readRunStats } from "./run-stats";

// A server is one workspace, but the SDKs want its id for the links that they print.
export const TENANT_ID = "00000000-0000-4000-8000-000000000001";

export const projectFieldsSchema = z.object({
  name: projectNameSchema,
  description: freeText(10_000).optional(),
  extra: z.record(z.string(), z.unknown()).transform(stringify).optional(),
});

export const newProjectFields = projectFieldsSchema.extend({
  id: uuidSchema.optional(),
  reference_dataset_id: uuidSchema.optional().describe("Makes it an experiment on this dataset."),
});

export const newProjectSchema = withoutNulls(newProjectFields);
export const projectChangesSchema = withoutNulls(
  projectFieldsSchema.extend({ end_time: instantSchema }).partial(),
);

/** Reads a project's fields, with `extra` as the text that was sent, so that large integers survive. */
export async function readProjectBody<Schema extends z.ZodType<{ extra?: string }>>(
  schema: Schema,
  request: Request,
) {
  const text = await readText(request);
  const fields = parse(schema, readJson(text).value);
  return { ...fields, extra: readMember(membersOf(text), "extra")?.text };
}

export const statsOptionsSchema = z.object({
  include_stats: flagSchema,
  stats_start_time: instantSchema.optional(),
  stats_filter: filterSchema.optional(),
});
type StatsOptions = Partial<z.output<typeof statsOptionsSchema>>;

export const projectOptionsSchema = statsOptionsSchema.extend({ upsert: flagSchema });

async function wireStats(projectId: string, options: StatsOptions) {
  const { stats_start_time: start_time, stats_filter: filter } = options;
  const stats = await readRunStats({ session: [projectId], heads: true, start_time, filter });
  if (start_time || filter) return stats;
  // A whole project's scores are those on runs at any depth.
  const keys = await listKeyStats(projectId);
  const feedback = keys.map(({ key, count, mean, min, max, composite }) => [
    key,
    { n: count, avg: mean, ...(composite ? { type: "composite" } : { type: "primary", min, max }) },
  ]);
  const summaries = (await summaryScores([projectId])).map(({ key, count, mean }) => [
    key,
    { n: count, avg: mean },
  ]);
  return {
    ...stats,
    feedback_stats: Object.fromEntries(feedback),
    session_feedback_stats: Object.fromEntries(summaries),
  };
}

export const toWireProject = async (project: Project, options: StatsOptions = {}) => ({
  id: project.id,
  tenant_id: TENANT_ID,
  name: project.name,
  start_time: project.createdAt,
  end_time: project.endedAt,
  reference_dataset_id: project.datasetId,
  ...(!hasWriteOnlyKey() && {
    description: project.description,
    extra: JsonText.stored(project.extra) ?? null,
    ...(options.include_stats && (await wireStats(project.id, options))),
  }),
});

export const projectSearchSchema = statsOptionsSchema.extend({
  id: z.array(uuidSchema).optional(),
  name: z.string().optional(),
  name_contains: z.string().optional(),
  reference_dataset: uuidSchema.optional(),
  reference_free: z.stringbool().optional(),
  dataset_version: unsupported,
  metadata: jsonObjectSchema.optional(),
});

export const projectQuerySchema = projectSearchSchema.extend(offsetPageSchema.shape);

export async function searchProjects(query: z.output<typeof projectSearchSchema>) {
  const { id, name, name_contains: part = "", metadata = {} } = query;
  const candidates =
    name === undefined ? await listProjects() : [(await findProjectByName(name)) ?? []].flat();
  return candidates.filter(
    (project) =>
      (query.reference_dataset ?? project.datasetId) === project.datasetId &&
      query.reference_free !== (project.datasetId !== null) &&
      (id?.includes(project.id) ?? true) &&
      project.name.toLowerCase().includes(part.toLowerCase()) &&
      holdsAll(dig(JsonText.stored(project.extra)?.value, "metadata"), metadata),
  );
}

export async function queryProjects(query: z.output<typeof projectQuerySchema>) {
  const page = pageOf(await searchProjects(query), query);
  return Promise.all(page.map((project) => toWireProject(project, query)));
}
