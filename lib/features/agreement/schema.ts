import type { Interval } from "@/lib/base/statistics/interval";
import type { Cell } from "@/lib/base/statistics/kappa";
import type { Sample } from "@/lib/features/review/schema";
import type { Output } from "@/lib/query/scores/output";
import type { Opinions } from "@/lib/query/scores/votes";

/** With fewer labels than this, their spread is too uncertain for an interval. */
export const LEAST_LABELS = 10;

/** How a score compares with a reference, on the runs that have both. Null does not apply. */
export interface Agreement {
  count: number;
  kappa: Interval | null;
  /** Only labels have a confusion matrix. */
  confusion: Cell[] | null;
  pearson: Interval | null;
  spearman: Interval | null;
}

export interface CorrectedMean {
  /** The score's own mean or pass rate, over `runs`. */
  judged: number;
  runs: number;
  labels: number;
  estimate: Interval;
  /** The labels' own mean, without the score's help. */
  labelsAlone: Interval;
  labelsToHalve: number | null;
}

/** A score, or a label. */
export type Word = number | string;

export interface LabelledRun extends Opinions {
  runId: string;
}

export interface Tally extends Omit<Agreement, "spearman"> {
  /** Runs whose reviewers split evenly. Kappa leaves them out. */
  split: number;
}

export const CASE_LISTS = ["disagreements", "all", "examples"] as const;
export type CaseList = (typeof CASE_LISTS)[number];

/** A run that people have had their say on. */
export interface Case {
  runId: string;
  question: string | null;
  answer: string | null;
  given: Word | null;
  reasoning: string | null;
  /** Null where they split evenly. */
  verdict: Word | null;
  /** What each of them said. */
  votes: Word[];
  reasons: string[];
  isCorrection: boolean;
  isExample: boolean;
  /** Whether a judge could be given it as an example. */
  teaches: boolean;
}

/** An evaluator's key, set against people. */
export interface Report {
  output: Output | null;
  hasNumbers: boolean;
  withPeople: Tally;
  betweenPeople: Tally;
  /** Of the runs compared, those that an earlier version scored. */
  outdated: number;
  /** While there are too few labels, the queue of a sample that still waits for some. */
  waitingIn?: string;
  /** Only the newest runs were read. */
  isCapped: boolean;
  counts: Record<CaseList, number>;
  /** The first of the list that was asked for, and how many it has. */
  cases: Case[];
  total: number;
}

/** What a score's random samples say of its mean. */
export interface Correction {
  /** Newest first. */
  samples: Pick<Sample, "queueId" | "name">[];
  shown:
    | (Omit<Sample, "runIds"> & {
        /** It stands for a random part of very many runs. */
        isThinned: boolean;
        /** The keys that people labelled, and those that count as their evaluators gave them. */
        keys: string[];
        unchecked: string[];
        /** Null with too few labels. */
        mean: CorrectedMean | null;
      })
    | null;
  /** The keys that a new sample would ask for. */
  keys: string[];
}
