"use client";

import { ArrowLeft, ChevronRight } from "lucide-react";
import { useEffect, useRef } from "react";
import { IconButton } from "@/components/ui/button";
import { Sheet, SheetBody } from "@/components/ui/sheet";
import { type Evaluator, KIND_NAMES, KINDS } from "./kinds";

type Step = "choose" | Evaluator["kind"];

interface AddEvaluatorPanelProps {
  projectId: string;
  step: Step;
  onStep: (step: Step) => void;
  onClose: () => void;
}

export function AddEvaluatorPanel({ projectId, step, onStep, onClose }: AddEvaluatorPanelProps) {
  const kind = step === "choose" ? undefined : KINDS[step];
  const body = useRef<HTMLDivElement>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each step has its own first control
  useEffect(() => body.current?.querySelector<HTMLElement>("[data-autofocus]")?.focus(), [step]);

  const back = (
    <IconButton label="Back" className="-ml-2" onClick={() => onStep("choose")}>
      <ArrowLeft className="size-4" />
    </IconButton>
  );
  return (
    <Sheet title={kind?.title ?? "Add Evaluator"} leading={kind && back} onClose={onClose}>
      <div ref={body} className="contents">
        {kind ? (
          <kind.Form projectId={projectId} onClose={onClose} />
        ) : (
          <KindChoice onChoose={onStep} />
        )}
      </div>
    </Sheet>
  );
}

function KindChoice({ onChoose }: { onChoose: (kind: Evaluator["kind"]) => void }) {
  return (
    <SheetBody className="flex flex-col gap-2.5">
      <h3 className="font-medium">Create from scratch</h3>
      {KIND_NAMES.map((name) => {
        const { title, description, Icon } = KINDS[name];
        return (
          <button
            key={name}
            type="button"
            data-autofocus
            onClick={() => onChoose(name)}
            className="flex items-center gap-3.5 rounded-lg border bg-surface p-3.5 text-left shadow-xs transition-colors hover:border-accent/50 hover:bg-subtle"
          >
            <span className="flex size-9 items-center justify-center rounded-lg bg-accent-soft text-accent">
              <Icon className="size-4.5" />
            </span>
            <span className="flex-1">
              <span className="block font-medium">{title}</span>
              <span className="block text-muted-foreground text-xs">{description}</span>
            </span>
            <ChevronRight className="size-4 text-muted-foreground" />
          </button>
        );
      })}
    </SheetBody>
  );
}

export function EditEvaluatorPanel({
  evaluator,
  onClose,
}: {
  evaluator: Evaluator;
  onClose: () => void;
}) {
  const { title, Form } = KINDS[evaluator.kind];
  return (
    <Sheet title={`Edit ${title.toLowerCase()}`} onClose={onClose}>
      <Form projectId={evaluator.projectId} saved={evaluator} onClose={onClose} />
    </Sheet>
  );
}
