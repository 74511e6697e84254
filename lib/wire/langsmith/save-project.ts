import type { z } from "zod";
import { conflict, orNull } from "@/lib/base/errors";
import { storable } from "@/lib/base/text";
import { metadataAt } from "@/lib/features/datasets/follow-tests";
import { startExperiment } from "@/lib/features/datasets/start-experiment";
import { versionRead } from "@/lib/features/datasets/version-read";
import { isExperiment } from "@/lib/query/datasets/schema";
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

/** Looked at with every change, since the last one comes after the runs have all arrived. */
async function versionOf(id: string, sentExtra?: string) {
  const project = await getProject(id);
  if (!isExperiment(project)) return undefined;
  const extra = sentExtra ?? project.extra;
  const named = await namedVersion(project.datasetId, extra);
  return named && versionRead({ ...project, extra }, named);
}

export async function patchProject(id: string, sent: z.output<typeof projectChangesSchema>) {
  const { end_time, ...changes } = sent;
  return updateProject(id, {
    ...changes,
    datasetVersion: await versionOf(id, changes.extra),
    endedAt: end_time ? new Date(end_time) : undefined,
  });
}
