import { z } from "zod";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { exactName } from "@/lib/base/text";

export const projectNameSchema = exactName(LIMITS.nameLength, "Enter a name.");

export interface Project {
  id: string;
  name: string;
  description: string | null;
  /** JSON text. */
  extra: string | null;
  createdAt: string;
  /** A dataset's project has its id and no runs, and holds its evaluators and composites. */
  kind: "tracing" | "experiment" | "dataset";
  /** On an experiment: its dataset, and the version of the examples that it ran on. */
  datasetId: string | null;
  datasetVersion: number | null;
  /** The project whose evaluators and composites score its runs, if not itself. */
  scoredBy: string | null;
  endedAt: string | null;
}

export interface ProjectStats {
  traceCount: number;
  /** The share of traces that failed, 0..1. */
  errorRate: number | null;
  /** Seconds, over the newest 10,000 traces. */
  latencyP50: number | null;
  latencyP99: number | null;
  /** When the newest trace started. */
  lastActivity: string | null;
}

export type ProjectSummary = Project & ProjectStats;

export const projectIdSchema = z.object({ projectId: uuidSchema });
