import { Send } from "lucide-react";
import { useState } from "react";
import { saveAlertAction, testAlertAction } from "@/app/projects/[id]/alerts/actions";
import { useCan } from "@/components/access/person";
import { useOwnMark } from "@/components/charts/pass-mark-field";
import { useMetricKeys } from "@/components/charts/use-metric-keys";
import { useAction } from "@/components/data/use-action";
import { PreviewForm } from "@/components/forms/preview-form";
import { useDraft } from "@/components/forms/use-draft";
import { Button } from "@/components/ui/button";
import { Field, FieldError } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import { TextField } from "@/components/ui/text-field";
import type { Alert } from "@/lib/features/alerts/schema";
import { AlertPreview } from "./alert-preview";
import { AnswerLine } from "./answer-line";
import { CHANNELS, ChannelFields, firstSecret, toChannel } from "./channel-fields";
import { NEW_RULE, toRule, toRuleDraft } from "./rule-draft";
import { RULE_WORDING, RuleFields } from "./rule-fields";
import { useDestinations } from "./use-destinations";

interface AlertFormProps {
  projectId: string;
  saved?: Alert;
  onClose: () => void;
}

/** The saved address is never shown, so this stands for it until another is typed. */
const keptDestination = (saved?: Alert) => (saved ? `Saved: ${saved.channel.host}` : "");

const toDraft = (saved?: Alert) => ({
  name: saved?.name ?? "",
  channel: saved?.channel.kind ?? "webhook",
  destination: keptDestination(saved),
  ...(saved ? toRuleDraft(saved.rule) : NEW_RULE),
});

const OWN = "own";

const WORDING = { ...RULE_WORDING, channel: { options: CHANNELS } };

export function AlertForm({ projectId, saved, onClose }: AlertFormProps) {
  const { draft: fields, base, change, rebase, conflict } = useDraft(saved, toDraft, WORDING);
  const { name, channel: kind, destination, ...typed } = fields;
  const url = destination === keptDestination(base) ? "" : destination;
  const [secret, setSecret] = useState(() => firstSecret(saved?.channel));
  const isAdmin = useCan("admin");
  const others =
    useDestinations(projectId).data?.filter(({ id }) => id !== base?.destinationId) ?? [];
  // Without one the alert keeps its own destination, or gets the address that is typed.
  const [chosenId, setChosenId] = useState<string>();
  const hasOwn = isAdmin || !!saved;
  const chosen = others.find(({ id }) => id === chosenId) ?? (hasOwn ? undefined : others[0]);
  const firstKey = useMetricKeys(projectId, typed.kind)[0]?.value ?? "";
  const draft = { ...typed, key: typed.key || firstKey };
  const ownMark = useOwnMark(projectId, draft.key);
  const rule = toRule(draft);

  const save = useAction(saveAlertAction, {
    inlineError: true,
    onSuccess: onClose,
    onConflict: rebase,
  });
  const test = useAction(testAlertAction, { inlineError: true });
  const failure = save.error ?? test.error;
  const errors = failure?.fields ?? {};
  const input = {
    projectId,
    id: saved?.id,
    base,
    name,
    rule,
    channel: chosen
      ? { kind: chosen.kind, destinationId: chosen.id }
      : toChannel({ kind, url, secret: isAdmin ? secret : "" }),
  };

  /** An error or a test's answer speaks of what was there before. */
  function edit(changed: Partial<typeof fields>) {
    if (save.isError) save.reset();
    test.reset();
    change(changed);
  }

  function sendTest() {
    if (save.isError) save.reset();
    test.mutate(input);
  }

  return (
    <PreviewForm
      submitLabel={saved ? "Save" : "Create"}
      pending={save.isPending}
      onSubmit={() => save.mutate(input)}
      onClose={onClose}
      conflict={conflict}
      status={
        <>
          <Button loading={test.isPending} onClick={sendTest}>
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
        onChange={(name) => edit({ name })}
      />
      <RuleFields {...{ projectId, draft, ownMark, errors }} change={edit} />
      <div className="flex flex-col gap-4 border-t pt-4">
        {others.length > 0 && (
          <Field label="Destination" error={errors.destination}>
            {(control) => (
              <Select
                {...control}
                value={chosen?.id ?? OWN}
                options={[
                  ...(hasOwn
                    ? [{ value: OWN, label: saved?.destinationName ?? "A new address" }]
                    : []),
                  ...others.map(({ id, name, host }) => ({
                    value: id,
                    label: `${name} (${host})`,
                  })),
                ]}
                onChange={(id) => {
                  setChosenId(id);
                  edit({});
                }}
              />
            )}
          </Field>
        )}
        {!isAdmin && !chosen && (
          <p className="wrap-anywhere text-muted-foreground">
            Sends to {base?.channel.host}. Only an admin can change that address.
          </p>
        )}
        {isAdmin && !chosen && (
          <ChannelFields
            draft={{ kind, url, secret }}
            saved={base?.channel}
            errors={errors}
            change={(changed) => {
              const next = { kind, url, secret, ...changed };
              setSecret(next.secret);
              edit({ channel: next.kind, destination: next.url || keptDestination(base) });
            }}
          />
        )}
      </div>
    </PreviewForm>
  );
}
