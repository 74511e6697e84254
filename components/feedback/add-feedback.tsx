import { Plus } from "lucide-react";
import { useState } from "react";
import { addFeedbackAction } from "@/app/projects/[id]/feedback-actions";
import { useAction } from "@/components/data/use-action";
import { useKeys } from "@/components/data/use-keys";
import { describeSpan, keyOption } from "@/components/format/key-stats";
import { readOptionalNumber } from "@/components/format/read-number";
import { FormDialog } from "@/components/forms/form-dialog";
import { Button } from "@/components/ui/button";
import { Combobox } from "@/components/ui/combobox";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { TextField } from "@/components/ui/text-field";

interface Target {
  runId: string;
  projectId: string;
}

function AddDialog({ runId, projectId, onClose }: Target & { onClose: () => void }) {
  const keys = useKeys(projectId).data?.filter((stats) => !stats.composite) ?? [];
  const [key, setKey] = useState("");
  const [score, setScore] = useState("");
  const [label, setLabel] = useState("");
  const [comment, setComment] = useState("");
  const add = useAction(addFeedbackAction, { onSuccess: onClose, inlineError: true });
  const errors = add.error?.fields;
  const known = keys.find((stats) => stats.key === key && stats.count > 0);
  return (
    <FormDialog
      title="Add feedback"
      description="Several scores under one key count as their mean."
      submitLabel="Add"
      action={add}
      fields={["key", "score", "label", "comment"]}
      onClose={onClose}
      onSubmit={() =>
        add.mutate({
          runId,
          key,
          score: readOptionalNumber(score),
          label: label || undefined,
          comment: comment || undefined,
        })
      }
    >
      <Field label="Key" error={errors?.key}>
        {(control) => (
          <Combobox
            {...control}
            data-autofocus
            allowCustom
            label="Key"
            placeholder="Choose or type a key"
            searchPlaceholder="Search or type a new key…"
            emptyText="Type a name for the first key."
            value={key}
            onChange={setKey}
            options={keys.map(keyOption)}
          />
        )}
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <TextField
          label="Score"
          error={errors?.score}
          hint={known && `So far ${describeSpan(known)}.`}
          inputMode="decimal"
          value={score}
          onChange={setScore}
        />
        <TextField
          label="Label"
          error={errors?.label}
          placeholder="Optional"
          value={label}
          onChange={setLabel}
        />
      </div>
      <Field label="Comment" error={errors?.comment}>
        {(control) => (
          <Textarea
            {...control}
            rows={3}
            placeholder="Optional"
            value={comment}
            onChange={(event) => setComment(event.target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}

export function AddFeedback(target: Target) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button needs="editor" size="sm" onClick={() => setOpen(true)}>
        <Plus />
        Add feedback
      </Button>
      {open && <AddDialog {...target} onClose={() => setOpen(false)} />}
    </>
  );
}
