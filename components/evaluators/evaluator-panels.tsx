"use client";

import { ArrowLeft } from "lucide-react";
import { useEffect, useRef } from "react";
import { useCan } from "@/components/access/person";
import { CompositeForm } from "@/components/composites/composite-form";
import { IconButton } from "@/components/ui/button";
import { Sheet } from "@/components/ui/sheet";
import { DefinitionSheet } from "./definition-sheet";
import { draftOf, newDraft } from "./form/draft";
import { EvaluatorForm } from "./form/evaluator-form";
import { KindChoice } from "./kind-choice";
import { type Evaluator, KINDS, type RunningEvaluator } from "./kinds";
import { usePanels } from "./use-panels";

/** Each form has a preview beside it. */
const FORM_WIDTH = "w-275";

interface AddEvaluatorPanelProps {
  projectId: string;
  step: "choose" | Evaluator["kind"];
  copied?: RunningEvaluator;
  onClose: () => void;
}

export function AddEvaluatorPanel({ projectId, step, copied, onClose }: AddEvaluatorPanelProps) {
  const [{ from }, open] = usePanels();
  const kind = step === "choose" ? undefined : KINDS[step];
  const body = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each step has its own first control
  useEffect(() => body.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus(), [step]);

  const back = (
    <IconButton label="Back" className="-ml-2" onClick={() => open({ add: "choose", from: null })}>
      <ArrowLeft className="size-4" />
    </IconButton>
  );
  return (
    <Sheet
      title={kind?.title ?? "Add Evaluator"}
      leading={kind && back}
      className={kind && FORM_WIDTH}
      onClose={onClose}
    >
      <div ref={body} className="contents">
        {step === "choose" ? (
          <KindChoice onChoose={(add, template = null) => open({ add, from: template })} />
        ) : step === "composite" ? (
          <CompositeForm projectId={projectId} onClose={onClose} />
        ) : (
          <EvaluatorForm
            key={`${step} ${from}`}
            slot={`${projectId} ${step} ${from}`}
            projectId={projectId}
            initial={
              copied ? draftOf({ ...copied, name: `${copied.name} copy` }) : newDraft(step, from)
            }
            onClose={onClose}
          />
        )}
      </div>
    </Sheet>
  );
}

export function EditEvaluatorPanel({
  evaluator,
  onClose,
}: {
  evaluator: Evaluator;
  onClose: () => void;
}) {
  const { id, projectId, kind } = evaluator;
  if (!useCan("editor")) {
    return (
      evaluator.kind !== "composite" && <DefinitionSheet evaluator={evaluator} onClose={onClose} />
    );
  }
  return (
    <Sheet title={KINDS[kind].editTitle} className={FORM_WIDTH} onClose={onClose}>
      {evaluator.kind === "composite" ? (
        <CompositeForm projectId={projectId} saved={evaluator} onClose={onClose} />
      ) : (
        <EvaluatorForm
          slot={id}
          projectId={projectId}
          saved={evaluator}
          initial={draftOf(evaluator)}
          onClose={onClose}
        />
      )}
    </Sheet>
  );
}
