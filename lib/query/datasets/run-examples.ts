import { distinct, groupBy } from "@/lib/base/collections";
import { dig } from "@/lib/base/json/dig";
import { parseJson } from "@/lib/base/json/parse-json";
import type { RunHeader } from "@/lib/query/payloads/fields";
import { loadPayloads } from "@/lib/query/payloads/read";
import { findProject, findProjects } from "@/lib/query/projects/read";
import { examplesOf } from "./experiments";
import { type Example, isExperiment } from "./schema";

interface Run {
  id: string;
  projectId: string;
  header: RunHeader;
  extra: string | null;
}

const exampleId = ({ header }: Run) => header.referenceExampleId ?? "";

function versionIn(extra: unknown): string {
  const version = dig(extra, "metadata", "example_version");
  return typeof version === "string" ? version : "";
}

/** The SDKs name an experiment's version only at its end, but each run's example's at once. */
const readAt = ({ extra }: Run) => Date.parse(versionIn(parseJson(extra ?? "null")));

/** By run id. Only a run of an experiment has one, and only from that experiment's dataset. */
export async function examplesOfRuns(runs: Run[]): Promise<Map<string, Example>> {
  const found = new Map<string, Example>();
  for (const [projectId, own] of groupBy(runs.filter(exampleId), (run) => run.projectId)) {
    const project = await findProject(projectId);
    if (!project || !isExperiment(project)) continue;
    const times = new Map(own.map((run) => [exampleId(run), readAt(run)]));
    const examples = await examplesOf(project, [...times.keys()], times);
    for (const run of own) {
      const example = examples.get(exampleId(run));
      if (example) found.set(run.id, example);
    }
  }
  return found;
}

/** The same, but a run that names no example has that of its trace's root. */
export async function examplesOfTraces(runs: (Run & { traceId: string })[]) {
  const nested = runs.filter((run) => !exampleId(run) && run.traceId !== run.id);
  if (nested.length === 0) return examplesOfRuns(runs);
  const among = { id: { in: distinct(nested.map((run) => run.projectId)) } };
  const experiments = (await findProjects({ kind: "experiment", AND: among })).map(({ id }) => id);
  const heirs = nested.filter((run) => experiments.includes(run.projectId));
  const roots = await loadPayloads(distinct(heirs.map((run) => run.traceId)));
  const asRoots = heirs.flatMap(({ id, projectId, traceId }) => {
    const root = roots.get(traceId);
    return root ? { id, projectId, header: JSON.parse(root.header), extra: root.extra } : [];
  });
  return examplesOfRuns([...runs, ...asRoots]);
}
