import { Send } from "lucide-react";
import { useState } from "react";
import { saveAlertAction, testAlertAction } from "@/app/projects/[id]/alerts/actions";
import { useOwnMark } from "@/components/charts/pass-mark-field";
import { useAction } from "@/components/data/use-action";
import { useKeys } from "@/components/data/use-keys";
import { PreviewForm } from "@/components/forms/preview-form";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { TextField } from "@/components/ui/text-field";
import type { Alert } from "@/lib/alerts/schema";
import { AlertPreview } from "./alert-preview";
import { AnswerLine } from "./answer-line";
import { type ChannelDraft, ChannelFields, newSecret } from "./channel-fields";
import { NEW_RULE, toRule, toRuleDraft } from "./rule-draft";
import { RuleFields } from "./rule-fields";

interface AlertFormProps {
  projectId: string;
  saved?: Alert;
  onClose: () => void;
}

export function AlertForm({ projectId, saved, onClose }: AlertFormProps) {
  const [name, setName] = useState(saved?.name ?? "");
  const [typed, setTyped] = useState(saved ? toRuleDraft(saved.rule) : NEW_RULE);
  const [channel, setChannel] = useState<ChannelDraft>(() => ({
    kind: saved?.channel.kind ?? "webhook",
    url: "",
    secret: saved?.channel.kind === "webhook" ? "" : newSecret(),
  }));
  const firstKey = useKeys(projectId).data?.[0]?.key ?? "";
  const draft = { ...typed, key: typed.key || firstKey };
  const ownMark = useOwnMark(projectId, draft.key);
  const rule = toRule(draft);

  const save = useAction(saveAlertAction, { inlineError: true, onSuccess: onClose });
  const test = useAction(testAlertAction, { inlineError: true });
  const failure = save.error ?? test.error;
  const errors = failure?.fields ?? {};
  const { kind, url, secret } = channel;
  const input = {
    projectId,
    id: saved?.id,
    name,
    rule,
    channel: { kind, url: url || undefined, secret: (kind === "webhook" && secret) || undefined },
  };

  /** An error or a test's answer speaks of what was there before. */
  function edit(apply: () => void) {
    if (save.isError) save.reset();
    test.reset();
    apply();
  }

  return (
    <PreviewForm
      submitLabel={saved ? "Save" : "Create"}
      pending={save.isPending}
      onSubmit={() => save.mutate(input)}
      onClose={onClose}
      status={
        <>
          <Button loading={test.isPending} onClick={() => edit(() => test.mutate(input))}>
            <Send className="text-muted-foreground" /> Send a test
          </Button>
          <div role="status" aria-label="Test result" className="min-w-0">
            {test.data && <AnswerLine answer={test.data} />}
          </div>
          <FieldError>
            {Object.keys(errors).length > 0 ? "Correct the marked fields." : failure?.message}
          </FieldError>
        </>
      }
      preview={<AlertPreview {...{ projectId, rule, ownMark }} />}
    >
      <TextField
        label="Name"
        error={errors.name}
        data-autofocus
        value={name}
        placeholder="Quality dropped"
        onChange={(text) => edit(() => setName(text))}
      />
      <RuleFields
        {...{ projectId, draft, ownMark, errors }}
        change={(change) => edit(() => setTyped({ ...typed, ...change }))}
      />
      <ChannelFields
        draft={channel}
        saved={saved?.channel}
        errors={errors}
        change={(change) => edit(() => setChannel({ ...channel, ...change }))}
      />
    </PreviewForm>
  );
}
