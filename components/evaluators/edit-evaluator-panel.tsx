import { useCan } from "@/components/access/person";
import { CompositeForm } from "@/components/composites/composite-form";
import { Sheet, WIDE_SHEET } from "@/components/ui/sheet";
import { DefinitionSheet } from "./definition-sheet";
import { draftOf } from "./form/draft";
import { EvaluatorForm } from "./form/evaluator-form";
import { type Evaluator, KINDS } from "./kinds";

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
    <Sheet title={KINDS[kind].editTitle} className={WIDE_SHEET} onClose={onClose}>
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
