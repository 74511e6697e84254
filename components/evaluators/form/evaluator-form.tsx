"use client";

import { type SubmitEvent, useEffect, useRef, useState } from "react";
import { toast } from "sonner";
import {
  saveEvaluatorAction,
  testEvaluatorAction,
} from "@/app/projects/[id]/evaluators/online-actions";
import { viewerTimezone } from "@/components/data/timezone";
import { type ActionError, useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { SheetBody, SheetFooter } from "@/components/ui/sheet";
import { JudgeFields } from "../judge/judge-fields";
import { PromptPreview } from "../judge/prompt-preview";
import { useConnections } from "../judge/use-connections";
import type { RunningEvaluator } from "../kinds";
import { useShowSaved } from "../use-evaluators";
import { usePanels } from "../use-panels";
import { CodeField } from "./code-field";
import { type Draft, toDefinition } from "./draft";
import { RuleFields } from "./rule-fields";
import { TextField } from "./text-field";
import { TrialView } from "./trial-view";
import { useStoredDraft } from "./use-stored-draft";

interface EvaluatorFormProps {
  projectId: string;
  /** Names the place where unsaved changes are kept. */
  slot: string;
  initial: Draft;
  /** Edited if given. Otherwise an evaluator is created. */
  saved?: RunningEvaluator;
  onClose: () => void;
}

export function EvaluatorForm({ projectId, slot, initial, saved, onClose }: EvaluatorFormProps) {
  const stored = useStoredDraft(slot, initial);
  const isCode = initial.type === "code";
  const connections = useConnections(!isCode).data;
  const connection =
    connections?.find(({ id }) => id === stored.draft.connectionId) ?? connections?.[0];
  const draft = { ...stored.draft, connectionId: connection?.id ?? stored.draft.connectionId };
  const definition = { ...toDefinition(draft), projectId };

  const [, open] = usePanels();
  const showSaved = useShowSaved();
  const [failure, setFailure] = useState<ActionError>();
  const test = useAction(testEvaluatorAction, {
    onError: setFailure,
    onSuccess: () => setFailure(undefined),
  });
  const save = useAction(saveEvaluatorAction, {
    onError: setFailure,
    onSuccess(summary) {
      showSaved({ kind: summary.type, ...summary });
      toast.success(`${saved ? "Saved" : "Created"} “${summary.name}”`);
      close();
      if (!saved) void open({ backfill: summary.id });
    },
  });

  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    // The code editor takes a frame to mark itself.
    const focus = () => form.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
    if (failure) requestAnimationFrame(focus);
  }, [failure]);

  function close() {
    stored.forget();
    onClose();
  }

  function submit(event: SubmitEvent) {
    // A filter's or a connection's own form sends its events up through the React tree.
    if (event.target !== event.currentTarget) return;
    event.preventDefault();
    save.mutate({
      ...definition,
      id: saved?.id,
      paused: saved?.paused,
      timezone: viewerTimezone(),
    });
  }

  const errors = failure?.fields ?? {};
  const fields = {
    draft,
    errors,
    onChange(changed: Partial<Draft>) {
      stored.change(changed);
      setFailure(undefined);
    },
  };
  const asTried = (input?: object) => JSON.stringify({ ...input, name: "", samplingRate: 1 });
  return (
    <form ref={form} noValidate onSubmit={submit} className="flex min-h-0 flex-1 flex-col">
      <div className="flex min-h-0 flex-1">
        <SheetBody className="flex flex-col gap-5 *:shrink-0">
          {stored.isRestored && (
            <div className="flex items-center justify-between rounded-lg bg-info-soft py-1.5 pr-1.5 pl-3.5">
              What you typed here earlier is not saved yet.
              <Button size="sm" onClick={stored.startOver}>
                Start over
              </Button>
            </div>
          )}
          <TextField
            data-autofocus
            label="Name"
            placeholder={isCode ? "For example, Cites a source" : "For example, Politeness"}
            error={errors.name}
            value={draft.name}
            onChange={(name) => fields.onChange({ name })}
          />
          <RuleFields projectId={projectId} {...fields} />
          {isCode ? <CodeField {...fields} /> : <JudgeFields {...fields} />}
        </SheetBody>
        <div className="relative flex w-[42%] flex-col gap-6 overflow-y-auto border-l bg-subtle p-5">
          <TrialView
            projectId={projectId}
            isCode={isCode}
            results={test.data}
            isStale={asTried(test.variables) !== asTried(definition)}
            isPending={test.isPending}
            onTest={() => test.mutate(definition)}
          />
          {!isCode && <PromptPreview projectId={projectId} draft={draft} />}
        </div>
      </div>
      <SheetFooter>
        <div className="mr-auto text-muted-foreground text-xs">
          {failure && !Object.keys(errors).some((path) => !/^(variables|filter|$)/.test(path)) ? (
            <FieldError>{failure.message}</FieldError>
          ) : saved ? (
            "Changes apply to new runs. Earlier scores stay until you backfill."
          ) : (
            "Scores new runs as they finish. You can backfill past runs next."
          )}
        </div>
        <Button onClick={close}>Cancel</Button>
        <Button type="submit" variant="primary" loading={save.isPending}>
          {saved ? "Save" : "Create"}
        </Button>
      </SheetFooter>
    </form>
  );
}
