import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { uuidSchema } from "@/lib/ids";
import { dig } from "@/lib/json/dig";
import { JsonText } from "@/lib/json/json-text";
import { readJson } from "@/lib/json/read";
import { findProjectByName, listProjects } from "@/lib/projects/read";
import { type Project, projectNameSchema } from "@/lib/projects/schema";
import { readProjectStats } from "@/lib/projects/stats";
import { listKeyStats } from "@/lib/scores/stats";
import { freeText } from "@/lib/text";
import { flagSchema, offsetPageSchema, pageOf, withoutNulls } from "./query-params";

// A server is one workspace, but the SDKs want its id for the links that they print.
const TENANT_ID = "00000000-0000-4000-8000-000000000001";

const fieldsSchema = z.object({
  name: projectNameSchema,
  description: freeText(10_000).optional(),
  extra: z
    .record(z.string(), z.unknown())
    .transform((extra) => JSON.stringify(extra))
    .optional(),
});

export const newProjectSchema = withoutNulls(fieldsSchema.extend({ id: uuidSchema.optional() }));
export const projectChangesSchema = withoutNulls(fieldsSchema.partial());
export const projectOptionsSchema = z.object({ include_stats: flagSchema, upsert: flagSchema });

async function wireStats(projectId: string) {
  const stats = await readProjectStats(projectId);
  const keys = await listKeyStats(projectId);
  const feedback = keys.map(({ key, count, mean, min, max, composite }) => [
    key,
    { n: count, avg: mean, ...(composite ? { type: "composite" } : { type: "primary", min, max }) },
  ]);
  return {
    run_count: stats.traceCount,
    error_rate: stats.errorRate,
    latency_p50: stats.latencyP50,
    latency_p99: stats.latencyP99,
    last_run_start_time: stats.lastActivity,
    feedback_stats: Object.fromEntries(feedback),
  };
}

export const toWireProject = async (project: Project, includeStats = false) => ({
  id: project.id,
  tenant_id: TENANT_ID,
  name: project.name,
  description: project.description,
  extra: JsonText.stored(project.extra) ?? null,
  start_time: project.createdAt,
  end_time: null,
  reference_dataset_id: null,
  ...(includeStats && (await wireStats(project.id))),
});

export const projectQuerySchema = offsetPageSchema.extend({
  ...projectOptionsSchema.shape,
  id: z.array(uuidSchema).optional(),
  name: z.string().optional(),
  name_contains: z.string().optional(),
  reference_dataset: z.string().optional(),
  metadata: z
    .string()
    .transform((text) => readJson(text).value)
    .pipe(z.record(z.string(), z.unknown()))
    .optional(),
});

export async function queryProjects(query: z.output<typeof projectQuerySchema>) {
  const { id, name, name_contains: part = "", metadata = {} } = query;
  const hasMetadata = ({ extra }: Project) =>
    Object.entries(metadata).every(([key, value]) =>
      isDeepStrictEqual(dig(JsonText.stored(extra)?.value, "metadata", key), value),
    );
  const candidates =
    name === undefined ? await listProjects() : [(await findProjectByName(name)) ?? []].flat();
  const matching = candidates.filter(
    (project) =>
      !query.reference_dataset &&
      (id?.includes(project.id) ?? true) &&
      project.name.toLowerCase().includes(part.toLowerCase()) &&
      hasMetadata(project),
  );
  return Promise.all(pageOf(matching, query).map((one) => toWireProject(one, query.include_stats)));
}
