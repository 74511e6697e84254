import type { DiffLine } from "@/lib/base/diff-lines";
import { UserError } from "@/lib/base/errors";

/** The sections of a file, in their order, and what each one lists. */
export const KIND_NAMES = {
  composites: "composite",
  evaluators: "evaluator",
  queues: "queue",
  alerts: "alert",
  views: "view",
  dashboards: "dashboard",
} as const;
export type Kind = keyof typeof KIND_NAMES;
export const KINDS = Object.keys(KIND_NAMES) as Kind[];

export interface Named {
  kind: Kind;
  name: string;
}

export const describeItem = ({ kind, name }: Named) => `${KIND_NAMES[kind]} “${name}”`;

export interface Change extends Named {
  action: "create" | "update" | "delete";
  diff: DiffLine[];
}

export interface ApplyReport {
  /** A project that a dry run would create has no id. */
  project: { id: string | null; name: string; is_new: boolean };
  dry_run: boolean;
  changes: Change[];
  /** What the project has and the file lacks, unless that is pruned. */
  kept: Named[];
  /** What is saved, but cannot work as it is. */
  warnings: (Named & { message: string })[];
}

/** The steps from a file's top to one of its values. */
export type Path = (string | number)[];

export interface Problem {
  /** Null where the cause is not in the file. */
  line: number | null;
  item: Named | null;
  field: string;
  message: string;
}

export const describeProblem = ({ item, field, message }: Problem) =>
  [item && describeItem(item), field, message].filter(Boolean).join(": ");

export class ConfigError extends UserError {
  constructor(readonly problems: Problem[]) {
    const lines = problems.map(
      (problem) => (problem.line ? `Line ${problem.line}: ` : "") + describeProblem(problem),
    );
    super(422, lines.join("\n"));
  }
}
