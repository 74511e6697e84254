import { CodeBlock } from "@/components/ui/code-block";
import { Sheet, SheetBody } from "@/components/ui/sheet";
import type { RunningEvaluator } from "./kinds";

interface DefinitionSheetProps {
  evaluator: RunningEvaluator;
  onClose: () => void;
}

/** What a viewer gets in place of the form. */
export function DefinitionSheet({ evaluator, onClose }: DefinitionSheetProps) {
  const isCode = evaluator.type === "code";
  return (
    <Sheet
      title={evaluator.name}
      description={isCode ? "Its code" : `Its prompt, for ${evaluator.model}`}
      onClose={onClose}
    >
      <SheetBody>
        <CodeBlock code={isCode ? evaluator.code : evaluator.prompt} copyLabel="Copy" />
      </SheetBody>
    </Sheet>
  );
}
