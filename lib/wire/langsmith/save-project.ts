import type { z } from "zod";
import { conflict, orNull } from "@/lib/base/errors";
import { storable } from "@/lib/base/text";
import { isTestRun, metadataAt } from "@/lib/features/datasets/follow-tests";
import { startExperiment } from "@/lib/features/datasets/start-experiment";
import { findProjectByName, getProject } from "@/lib/query/projects/read";
import { createProject, ensureProject, updateProject } from "@/lib/query/projects/save";
import { versionNumber } from "./datasets/versions";
import type { newProjectSchema, projectChangesSchema } from "./projects";

/** The SDKs say in the metadata which version they ran on. Other text there is the user's own. */
async function namedVersion(datasetId: string, extra: string | null = null) {
  const named = metadataAt({ extra }, "dataset_version");
  if (typeof named !== "string") return undefined;
  return (await orNull(versionNumber(datasetId, storable(named)))) ?? undefined;
}

export async function postProject(sent: z.output<typeof newProjectSchema>, upsert: boolean) {
  const { reference_dataset_id: datasetId, ...project } = sent;
  if (!datasetId) return upsert ? ensureProject(project) : createProject(project);
  const former = upsert && (await findProjectByName(project.name));
  if (former && former.datasetId !== datasetId)
    throw conflict("A project outside this dataset has this name.");
  return (
    former ||
    startExperiment(datasetId, {
      ...project,
      datasetVersion: await namedVersion(datasetId, project.extra),
    })
  );
}

export async function patchProject(id: string, sent: z.output<typeof projectChangesSchema>) {
  const { end_time, ...changes } = sent;
  const project = await getProject(id);
  const named = project.datasetId
    ? await namedVersion(project.datasetId, changes.extra)
    : undefined;
  // A test runner can name a version from before the last example that it rewrote.
  const least = isTestRun(project) ? (project.datasetVersion ?? 0) : 0;
  const datasetVersion = named && Math.max(named, least);
  return updateProject(id, {
    ...changes,
    datasetVersion,
    endedAt: end_time ? new Date(end_time) : undefined,
  });
}
