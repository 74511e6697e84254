import { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { uuidSchema } from "@/lib/base/ids";
import { JsonText } from "@/lib/base/json/json-text";
import type { Side } from "@/lib/base/messages/exchange";
import { previewOfJson } from "@/lib/base/messages/preview";
import { db } from "@/lib/platform/db/client";
import { listed, rows, sql } from "@/lib/platform/db/sql";
import { countExamples, getExample, listExamples, listSplits } from "@/lib/query/datasets/examples";
import { getDataset } from "@/lib/query/datasets/read";
import type { Example } from "@/lib/query/datasets/schema";
import { SEARCH_LENGTH } from "@/lib/query/filters/tree";
import { runPath } from "@/lib/query/projects/paths";
import { findProjects } from "@/lib/query/projects/read";

const PAGE_SIZE = 50;

export const examplePageSchema = z.object({
  id: uuidSchema,
  search: z.string().max(SEARCH_LENGTH).default(""),
  split: z.string().optional(),
  page: z.coerce.number().int().min(1).max(1_000_000).default(1),
});

/** Where runs are now. Those that were deleted, alone or with their project, are left out. */
export async function findSources(runIds: string[]) {
  const runs = await rows<{ runId: string; traceId: string; projectId: string }>(
    db(),
    sql`SELECT id AS "runId", trace_id AS "traceId", project_id AS "projectId" FROM runs
        WHERE id = ANY(${listed(runIds)}) AND project_id IS NOT NULL`,
  );
  const projects = await findProjects({
    AND: { id: { in: distinct(runs.map((run) => run.projectId)) } },
  });
  const live = runs.filter((run) => projects.some(({ id }) => id === run.projectId));
  return new Map(live.map((run) => [run.runId, run]));
}

/** Gives each example's link back: null without a source, and a null path once that is gone. */
async function linksBack(examples: Example[]) {
  const sources = await findSources(examples.flatMap(({ source }) => source?.runId ?? []));
  return ({ source }: Example) => {
    const run = source && sources.get(source.runId);
    return source && { path: run ? runPath(run.projectId, run.runId) : null };
  };
}

const preview = (text: string | null, side: Side) =>
  text === null ? "" : previewOfJson(new JsonText(text), side);

export async function readExamplePage(input: z.output<typeof examplePageSchema>) {
  const { id: datasetId, version } = await getDataset(input.id);
  const query = {
    ...{ datasetId, version },
    splits: input.split === undefined ? undefined : [input.split],
    search: input.search.split(/\s+/).filter(Boolean),
  };
  const total = await countExamples(query);
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  // Deleting can leave a page past the last.
  const page = Math.min(input.page, pages);
  const examples = await listExamples(query, { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE });
  const linkOf = await linksBack(examples);
  return {
    ...{ total, page, pages },
    splits: await listSplits(datasetId, version),
    examples: examples.map((example) => ({
      id: example.id,
      input: preview(example.inputs, "inputs"),
      reference: preview(example.outputs, "outputs"),
      splits: example.splits,
      modifiedAt: example.modifiedAt,
      link: linkOf(example),
    })),
  };
}

export async function readExample(datasetId: string, id: string) {
  const example = await getExample(id, { datasetId });
  return { ...example, link: (await linksBack([example]))(example) };
}
