import type { Formula } from "@/lib/query/scores/composite";
import { type Part, partId, partName } from "@/lib/query/scores/part";

/** One of the amounts that add up to a mean: a part's, or what gates or failures take away. */
export interface Term {
  id: string;
  name: string;
  part?: Part;
}

/** A part's own means, or the rate of gated or failed runs, and its share of a difference. */
export interface TermChange extends Term {
  before: number | null;
  after: number | null;
  change: number;
}

export const GATES: Term = { id: "gates", name: "Gates" };
export const FAILURES: Term = { id: "failures", name: "Failures" };

export const hasGates = ({ parts }: Formula) => parts.some(({ gate }) => gate !== undefined);

export const termsOf = (formula: Formula, scoresFailures: boolean): Term[] => [
  ...formula.parts.map((part) => ({ id: partId(part), name: partName(part), part })),
  ...(hasGates(formula) ? [GATES] : []),
  ...(scoresFailures ? [FAILURES] : []),
];
