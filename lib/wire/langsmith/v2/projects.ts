import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { listKeyStats } from "@/lib/query/analytics/key-stats";
import type { Project } from "@/lib/query/projects/schema";
import { newProjectFields, projectSearchSchema, searchProjects, toWireProject } from "../projects";
import { unsupported, withoutNulls } from "../query-params";
import { totalMatching } from "../run-stats";
import { cursorPageSchema, offsetAt } from "./params";

const typeOf = ({ datasetId }: Project) => (datasetId ? "EXPERIMENT" : "PROJECT");

export const toProjectV2 = async (...args: Parameters<typeof toWireProject>) => ({
  ...(await toWireProject(...args)),
  type: typeOf(args[0]),
});

export const newProjectV2Schema = withoutNulls(
  newProjectFields
    .extend({
      type: z
        .enum(["PROJECT", "EXPERIMENT"], "Steelyard has only tracing projects and experiments.")
        .optional(),
    })
    .refine(
      ({ type, reference_dataset_id: dataset }) => !type || (type === "EXPERIMENT") === !!dataset,
      {
        path: ["reference_dataset_id"],
        error: "An experiment needs a dataset, and a tracing project has none.",
      },
    ),
);

export const PROJECT_LISTS = ["id", "type", "reference_dataset_id"];

export const projectsQuerySchema = projectSearchSchema.omit({ reference_dataset: true }).extend({
  ...cursorPageSchema.shape,
  type: z.array(z.string()).optional(),
  reference_dataset_id: z.array(uuidSchema).optional(),
  sort_by: z
    .enum([
      "NAME",
      "START_TIME",
      "LAST_RUN_START_TIME",
      "ERROR_RATE",
      "LATENCY_P50",
      "LATENCY_P99",
      "FEEDBACK",
    ])
    .default("START_TIME"),
  sort_by_feedback_key: z.string().optional(),
  sort_order: z.enum(["asc", "desc"]).default("desc"),
  filter: unsupported,
  tag_value_id: unsupported,
});
type Query = z.output<typeof projectsQuerySchema>;

const STATS = {
  LAST_RUN_START_TIME: "lastStart",
  ERROR_RATE: "errorRate",
  LATENCY_P50: "latencyP50",
  LATENCY_P99: "latencyP99",
} as const;

async function sortValueOf(project: Project, query: Query) {
  const { sort_by: by, sort_by_feedback_key: key = "" } = query;
  if (by === "NAME" || by === "START_TIME") return by === "NAME" ? project.name : project.createdAt;
  const { stats_start_time: start_time, stats_filter: filter } = query;
  const totals = await totalMatching({ session: [project.id], heads: true, start_time, filter });
  if (by !== "FEEDBACK") return totals[STATS[by]];
  const scores = start_time || filter ? totals.scores : await listKeyStats(project.id);
  return scores.find((score) => score.key === key)?.mean;
}

/** Projects that lack the value come last. */
async function sorted(projects: Project[], query: Query): Promise<Project[]> {
  const valued = await Promise.all(
    projects.map(async (project) => ({ project, value: await sortValueOf(project, query) })),
  );
  const sign = query.sort_order === "asc" ? 1 : -1;
  valued.sort(({ value: a }, { value: b }) => {
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return sign * (Number(a > b) - Number(a < b));
  });
  return valued.map(({ project }) => project);
}

export async function queryProjectsV2(query: Query) {
  const { reference_dataset_id: datasets, type = [datasets ? "EXPERIMENT" : "PROJECT"] } = query;
  const isWanted = (project: Project) =>
    type.includes(typeOf(project)) && (datasets?.includes(project.datasetId ?? "") ?? true);
  const found = await searchProjects(query);
  const projects = await sorted(found.filter(isWanted), query);
  const start = offsetAt(query.cursor);
  const end = start + query.page_size;
  return {
    items: await Promise.all(projects.slice(start, end).map((one) => toProjectV2(one, query))),
    next_cursor: end < projects.length ? String(end) : null,
  };
}
