import type { Role } from "./options";

export interface ImportReport {
  project: { id: string; name: string };
  /** What this import added. */
  stored: {
    traces: number;
    runs: number;
    feedback: number;
    attachments: number;
    composites: number;
  };
  /** Runs that the project already had. */
  existing: number;
  /** All that was not stored, of which `refused` lists the first thousand. */
  refused_count: number;
  refused: { line: number; reason: string }[];
  columns: { name: string; role: Role }[];
  notes: string[];
}

export interface Progress {
  stage: "reading" | "storing";
  /** The share of the file that this stage has passed, 0..1. */
  share: number;
}

/** A line of the reply to a caller that accepts `application/x-ndjson`. */
export type ImportEvent = { progress: Progress } | { report: ImportReport } | { detail: string };

export const NDJSON = "application/x-ndjson";
