"use client";

import { type SubmitEvent, useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import { saveCompositeAction } from "@/app/projects/[id]/evaluators/actions";
import { viewerTimezone } from "@/components/data/timezone";
import { useAction } from "@/components/data/use-action";
import { useShowSaved } from "@/components/evaluators/use-evaluators";
import { countOf, formatScore } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Field, FieldError } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { SheetBody, SheetFooter } from "@/components/ui/sheet";
import { type Composite, scoringSchema } from "@/lib/composites/schema";
import { AggregationChoice } from "./aggregation-choice";
import { CompositePreview } from "./composite-preview";
import { type Draft, draftErrors, toDefinition, toScoring } from "./draft";
import { FitWeights } from "./fit-weights";
import { FormulaBar } from "./formula-bar";
import { PartsEditor } from "./parts-editor";
import { useKeptDraft } from "./use-kept-draft";
import { usePreview } from "./use-preview";

interface CompositeFormProps {
  projectId: string;
  /** Edited if given. Otherwise a composite is created. */
  saved?: Composite;
  onClose: () => void;
}

export function CompositeForm({ projectId, saved, onClose }: CompositeFormProps) {
  const form = useRef<HTMLFormElement>(null);
  const { draft, setDraft, isChanged, wasKept, forget, startOver } = useKeptDraft(
    projectId,
    saved,
    form,
  );
  const [cancelling, setCancelling] = useState(false);
  const [attempts, setAttempts] = useState(0);
  const showSaved = useShowSaved();
  const save = useAction(saveCompositeAction, {
    onError: () => setAttempts((count) => count + 1),
    onSuccess(summary) {
      const { name, mean, scored } = summary;
      showSaved({ kind: "composite", ...summary });
      toast.success(`${saved ? "Saved" : "Created"} “${name}”`, {
        description: scored
          ? `Mean ${formatScore(mean)} over ${countOf(scored, "run")}.`
          : "No run has all of its parts yet.",
      });
      close();
    },
  });

  useEffect(() => {
    if (attempts > 0) form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
  }, [attempts]);

  function close() {
    forget();
    onClose();
  }

  const scoring = scoringSchema.safeParse(toScoring(draft)).data;
  const preview = usePreview({ projectId, compositeId: saved?.id }, scoring);
  const problems = draftErrors(draft);
  const errors = { ...save.error?.fields, ...problems };
  // What is merely not filled in yet is no error until the first attempt to save.
  if (attempts === 0 && draft.name === "") errors.name = undefined;
  if (attempts === 0 && draft.parts.length === 0) errors.parts = undefined;
  const placed = Object.keys(save.error?.fields ?? {}).some((path) =>
    /^(name|parts|passMark)\b/.test(path),
  );

  function change(fields: Partial<Draft>) {
    setDraft({ ...draft, ...fields });
    if (save.isError) save.reset();
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (Object.keys(problems).length > 0) setAttempts(attempts + 1);
    else
      save.mutate({ ...toDefinition(draft), projectId, id: saved?.id, timezone: viewerTimezone() });
  }

  return (
    <form ref={form} noValidate onSubmit={submit} className="flex min-h-0 flex-1 flex-col">
      <div className="flex min-h-0 flex-1">
        <SheetBody className="flex flex-col gap-5 *:shrink-0">
          {wasKept && isChanged && (
            <p
              role="status"
              className="flex items-center justify-between rounded-lg border border-info/25 bg-info-soft py-1.5 pr-1.5 pl-3.5"
            >
              These are your unsaved changes from earlier.
              <Button size="sm" onClick={startOver}>
                Start over
              </Button>
            </p>
          )}
          <Field
            label="Name"
            hint="The score appears on runs under this feedback key."
            error={errors.name}
          >
            {(control) => (
              <Input
                {...control}
                data-autofocus
                placeholder="For example, overall_quality"
                value={draft.name}
                onChange={(event) => change({ name: event.target.value })}
              />
            )}
          </Field>
          <AggregationChoice
            value={draft.aggregation}
            onChange={(aggregation) => change({ aggregation })}
          />
          <PartsEditor
            projectId={projectId}
            ownName={saved?.name}
            parts={draft.parts}
            errors={errors}
            outside={preview.data?.outside}
            onChange={(parts) => change({ parts })}
          />
          <Field
            label="Pass mark"
            error={errors.passMark}
            hint="Optional. A run passes with this score or more, which colours its score and gives a pass rate."
          >
            {(control) => (
              <Input
                {...control}
                inputMode="decimal"
                placeholder="None"
                className="w-28 tabular-nums"
                value={draft.passMark ?? ""}
                onChange={(event) => change({ passMark: event.target.value })}
              />
            )}
          </Field>
          {draft.parts.length > 1 && (
            <FitWeights
              {...{ projectId, saved, scoring }}
              onApply={(weights) =>
                change({
                  parts: draft.parts.map((part, index) => ({
                    ...part,
                    weight: String(weights[index]),
                  })),
                })
              }
            />
          )}
        </SheetBody>
        <CompositePreview
          {...{ projectId, preview }}
          keys={draft.parts.map(({ key }) => key)}
          baseline={saved ? "Saved" : "Equal weights"}
          isValid={!!scoring}
        />
      </div>
      {draft.parts.length > 0 && <FormulaBar formula={toDefinition(draft)} />}
      <SheetFooter>
        <div className="mr-auto text-muted-foreground text-xs">
          {save.error && !placed ? (
            <FieldError>{save.error.message}</FieldError>
          ) : (
            `${saved ? "Changes apply" : "Applies"} at once to past and future runs.`
          )}
        </div>
        <Button onClick={() => (isChanged ? setCancelling(true) : close())}>Cancel</Button>
        <Button type="submit" variant="primary" loading={save.isPending}>
          {saved ? "Save" : "Create"}
        </Button>
      </SheetFooter>
      <ConfirmDialog
        open={cancelling}
        title="Discard your changes?"
        description="They have not been saved."
        confirmLabel="Discard"
        onConfirm={close}
        onClose={() => setCancelling(false)}
      />
    </form>
  );
}
