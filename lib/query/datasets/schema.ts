import { z } from "zod";
import { LIMITS } from "@/lib/base/limits";
import { exactName } from "@/lib/base/text";
import type { Project } from "@/lib/query/projects/schema";

export const datasetNameSchema = exactName(LIMITS.nameLength, "Enter a name.");
export const splitSchema = exactName(LIMITS.nameLength, "Enter a name for the split.");
export const splitsSchema = z.array(splitSchema).max(LIMITS.splitsPerExample);

/** Where an example is while it is in no other split. */
export const BASE_SPLIT = "base";

export interface Dataset {
  id: string;
  name: string;
  description: string | null;
  /** JSON text. */
  metadata: string | null;
  dataType: string;
  /** The project whose evaluators and composites it uses in place of its own. */
  borrowsFrom: string | null;
  /** Counts the writes to its examples, from 0. */
  version: number;
  exampleCount: number;
  experimentCount: number;
  lastExperimentAt: string | null;
  createdAt: string;
  modifiedAt: string;
}

export interface DatasetVersion {
  version: number;
  asOf: string;
  tags: string[];
}

/** The run that an example was made from, which may be gone by now. */
export interface ExampleSource {
  runId: string;
  traceId: string | null;
  projectId: string | null;
}

/** Its inputs, outputs and metadata are each an object, as JSON text. */
export interface Example {
  id: string;
  datasetId: string;
  inputs: string;
  /** The reference answer. */
  outputs: string | null;
  metadata: string | null;
  splits: string[];
  source: ExampleSource | null;
  createdAt: string;
  modifiedAt: string;
}

export type Experiment = Project & { datasetId: string; datasetVersion: number };

export const isExperiment = (project: Project): project is Experiment =>
  project.kind === "experiment";
