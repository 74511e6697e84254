import { useState } from "react";
import { correctFeedbackAction } from "@/app/projects/[id]/feedback-actions";
import { useAction } from "@/components/data/use-action";
import { readNumber } from "@/components/format/read-number";
import { FormDialog } from "@/components/forms/form-dialog";
import { Button } from "@/components/ui/button";
import { TextField } from "@/components/ui/text-field";
import type { FeedbackView } from "@/lib/feedback/schema";

interface CorrectDialogProps {
  record: FeedbackView;
  onClose: () => void;
}

export function CorrectDialog({
  record: { id, key, score, correctedScore },
  onClose,
}: CorrectDialogProps) {
  const [text, setText] = useState(String(correctedScore ?? score ?? ""));
  const correct = useAction(correctFeedbackAction, { onSuccess: onClose, inlineError: true });
  return (
    <FormDialog
      title={`Correct ${key}`}
      description={`The correction counts in every composite, filter and chart.${score === null ? "" : ` The original score, ${score}, is kept.`}`}
      submitLabel="Save"
      action={correct}
      fields={["score"]}
      onClose={onClose}
      onSubmit={() => correct.mutate({ id, score: readNumber(text) })}
      otherAction={
        correctedScore !== null && (
          <Button
            variant="ghost"
            className="mr-auto -ml-3"
            onClick={() => correct.mutate({ id, score: null })}
          >
            Remove correction
          </Button>
        )
      }
    >
      <TextField
        label="Corrected score"
        error={correct.error?.fields.score}
        data-autofocus
        inputMode="decimal"
        value={text}
        onFocus={(event) => event.target.select()}
        onChange={setText}
      />
    </FormDialog>
  );
}
