import type { Tone } from "@/components/ui/badge";
import type { ExampleChange } from "@/lib/features/compare/experiments/schema";

export const CHANGE_LABELS: Record<ExampleChange, { label: string; tone: Tone }> = {
  worse: { label: "Worse", tone: "danger" },
  lost: { label: "No score in B", tone: "warning" },
  better: { label: "Better", tone: "success" },
  same: { label: "Same", tone: "neutral" },
  unscored: { label: "No score in A", tone: "neutral" },
  edited: { label: "Edited since", tone: "info" },
  onlyA: { label: "Only in A", tone: "neutral" },
  onlyB: { label: "Only in B", tone: "neutral" },
};
