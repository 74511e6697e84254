import { Code, Gavel, type LucideIcon, Sigma } from "lucide-react";
import type { Tone } from "@/components/ui/badge";
import type { CompositeSummary } from "@/lib/features/composites/replies";
import type { EvaluatorSummary } from "@/lib/features/evaluators/replies";

export type CompositeEvaluator = { kind: "composite" } & CompositeSummary;
export type RunningEvaluator = { kind: "code" | "judge"; isBorrowed?: boolean } & EvaluatorSummary;
export type Evaluator = CompositeEvaluator | RunningEvaluator;

interface Kind {
  /** On the type pill. */
  label: string;
  tone: Tone;
  /** In the Add Evaluator panel. */
  title: string;
  description: string;
  editTitle: string;
  Icon: LucideIcon;
}

export const KIND_NAMES = ["composite", "judge", "code"] as const satisfies Evaluator["kind"][];

export const KINDS: Record<Evaluator["kind"], Kind> = {
  composite: {
    label: "Composite",
    tone: "accent",
    title: "Composite score",
    description: "Combine several feedback scores into one, as a weighted average or sum.",
    editTitle: "Edit composite score",
    Icon: Sigma,
  },
  judge: {
    label: "LLM-as-a-judge",
    tone: "violet",
    title: "LLM-as-a-judge",
    description: "Have a model grade each run against a prompt, and keep its reasoning.",
    editTitle: "Edit judge",
    Icon: Gavel,
  },
  code: {
    label: "Code",
    tone: "info",
    title: "Code evaluator",
    description: "Score each run with a JavaScript or Python function. It needs no model or key.",
    editTitle: "Edit code evaluator",
    Icon: Code,
  },
};
