import { type LucideIcon, Sigma } from "lucide-react";
import type { ComponentType } from "react";
import { CompositeForm } from "@/components/composites/composite-form";
import type { Tone } from "@/components/ui/badge";
import type { CompositeSummary } from "@/lib/composites/views";

export type Evaluator = { kind: "composite" } & CompositeSummary;

interface Kind {
  /** On the type pill. */
  label: string;
  tone: Tone;
  /** In the Add Evaluator panel. */
  title: string;
  description: string;
  Icon: LucideIcon;
  Form: ComponentType<{ projectId: string; saved?: Evaluator; onClose: () => void }>;
}

export const KIND_NAMES = ["composite"] as const satisfies Evaluator["kind"][];

export const KINDS: Record<Evaluator["kind"], Kind> = {
  composite: {
    label: "Composite",
    tone: "accent",
    title: "Composite score",
    description: "Combine several feedback scores into one, as a weighted average or sum.",
    Icon: Sigma,
    Form: CompositeForm,
  },
};
