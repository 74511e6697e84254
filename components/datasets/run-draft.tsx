import { skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { fetchJson } from "@/components/data/fetch-json";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { Skeleton } from "@/components/ui/skeleton";
import { asReference } from "@/lib/features/datasets/reference";
import { blankLike, toJson, toText, whyNotObject } from "./object-draft";
import { ObjectField } from "./object-field";

const HINTS = {
  correction: "This starts from a reviewer's correction.",
  note: "This starts from a reviewer's note. Edit it into the answer that you hope for.",
  output: "This starts from what the run answered. If that was wrong, write what it should be.",
  none: "Write the answer that you hope for, or leave it empty.",
};

/** One run's example, to edit before it is added. `typedNote` is a note that is not yet stored. */
export function useRunDraft(runId?: string, typedNote?: string) {
  const { data, error } = useQuery({
    queryKey: ["example draft", runId],
    queryFn: runId
      ? ({ signal }) => fetchJson(`/api/ui/runs/${runId}/example`, { signal })
      : skipToken,
    gcTime: 0,
  });
  const [edits, setEdits] = useState<{ inputs?: string; outputs?: string }>({});
  const [isChecked, setChecked] = useState(false);
  const own = data?.outputs ?? null;
  const note = typedNote?.trim() || data?.note;
  const starts = {
    correction: data?.correction,
    note: note && asReference(note, own),
    output: own,
  };
  const from = (["correction", "note", "output"] as const).find((name) => starts[name]) ?? "none";
  const first = from === "none" ? null : starts[from] || null;
  const inputs = edits.inputs ?? (toText(data?.inputs ?? null) || blankLike(null, "question"));
  const outputs = edits.outputs ?? (toText(first) || blankLike(null, "answer"));
  const sent = { inputs: toJson(inputs, data?.inputs), outputs: toJson(outputs, first) };
  const faults = {
    inputs: sent.inputs === null ? "Enter an input." : whyNotObject(inputs),
    outputs: whyNotObject(outputs),
  };

  /** What to send, or nothing while a field is wrong. */
  function check() {
    setChecked(true);
    if (!runId || !data || sent.inputs === null || faults.inputs || faults.outputs) return;
    return {
      kind: "edited",
      runId,
      inputs: sent.inputs === data.inputs ? undefined : sent.inputs,
      outputs: sent.outputs === (data.correction ?? own) ? undefined : sent.outputs,
    } as const;
  }

  const fieldOf = (name: keyof typeof faults) => ({
    error: isChecked ? faults[name] : undefined,
    onChange: (text: string) => setEdits({ ...edits, [name]: text }),
  });
  const fields = data ? (
    <>
      <ObjectField label="Inputs" value={inputs} {...fieldOf("inputs")} />
      <ObjectField
        label="Reference answer"
        value={outputs}
        hint={edits.outputs === undefined ? HINTS[from] : undefined}
        {...fieldOf("outputs")}
      >
        {own && outputs !== toText(own) && (
          <Button
            size="sm"
            variant="ghost"
            onClick={() => setEdits({ ...edits, outputs: toText(own) })}
          >
            Use the run's output
          </Button>
        )}
      </ObjectField>
    </>
  ) : error ? (
    <FieldError>{error.message}</FieldError>
  ) : (
    <Skeleton className="h-40" />
  );
  return { fields, check };
}
