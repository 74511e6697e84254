import { useState } from "react";
import { correctFeedbackAction, deleteFeedbackAction } from "@/app/projects/[id]/feedback-actions";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { FeedbackView } from "@/lib/feedback/schema";
import { FormDialog, readScore } from "./form-dialog";

interface EditProps {
  record: FeedbackView;
  onClose: () => void;
}

export function CorrectDialog({ record: { id, key, score, correctedScore }, onClose }: EditProps) {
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
      onSubmit={() => correct.mutate({ id, score: readScore(text) ?? Number.NaN })}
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
      <Field label="Corrected score" error={correct.error?.fields.score}>
        {(control) => (
          <Input
            {...control}
            data-autofocus
            inputMode="decimal"
            value={text}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setText(event.target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}

export function DeleteDialog({ record: { id, key }, onClose }: EditProps) {
  const remove = useAction(deleteFeedbackAction, { onSuccess: onClose, inlineError: true });
  return (
    <ConfirmDialog
      title={`Delete this ${key} feedback?`}
      description="Composites that use it will follow. This cannot be undone."
      confirmLabel="Delete"
      pending={remove.isPending}
      error={remove.error?.message}
      onConfirm={() => remove.mutate({ id })}
      onClose={onClose}
    />
  );
}
