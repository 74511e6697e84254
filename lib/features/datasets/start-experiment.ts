import { transaction } from "@/lib/platform/db/client";
import { lockDataset } from "@/lib/query/datasets/read";
import type { Experiment } from "@/lib/query/datasets/schema";
import { insertProject, type NewProject } from "@/lib/query/projects/save";

/** A project for the runs of one pass over the dataset, by default at its present version. */
export const startExperiment = (datasetId: string, input: NewProject) =>
  transaction(async (tx): Promise<Experiment> => {
    const { id, version, borrowsFrom } = await lockDataset(tx, datasetId);
    const on = { datasetId: id, datasetVersion: input.datasetVersion ?? version };
    const scoredBy = borrowsFrom ?? id;
    return {
      ...(await insertProject(tx, { ...input, ...on, kind: "experiment", scoredBy })),
      ...on,
    };
  });
