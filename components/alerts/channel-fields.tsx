import { CopyButton } from "@/components/ui/copy-button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { TextField } from "@/components/ui/text-field";
import { KIND_NAMES, KINDS, type KindName } from "@/lib/features/alerts/kinds";
import type { ChannelInput, Destination } from "@/lib/features/alerts/schema";

type ChannelDraft = Required<Omit<ChannelInput, "destinationId">>;

export const CHANNELS = KIND_NAMES.map((value) => ({ value, label: KINDS[value].label }));

const newSecret = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** A saved webhook keeps its secret until another is typed. */
export const firstSecret = (
  saved?: Pick<Destination, "kind">,
  kind: KindName = saved?.kind ?? "webhook",
) => (KINDS[kind].secret === "ours" && saved?.kind !== kind ? newSecret() : "");

export const toChannel = ({ kind, url, secret }: ChannelDraft) => ({
  kind,
  url: url || undefined,
  secret:
    (KINDS[kind].secret === "theirs" ? secret.trim() : KINDS[kind].secret && secret) || undefined,
});

interface ChannelFieldsProps {
  draft: ChannelDraft;
  change: (change: Partial<ChannelDraft>) => void;
  saved?: Pick<Destination, "kind" | "host">;
  errors: Record<string, string>;
}

export function ChannelFields({ draft, change, saved, errors }: ChannelFieldsProps) {
  const kept = saved?.kind === draft.kind;
  const { example, secret: maker } = KINDS[draft.kind];
  const isOurs = maker === "ours";
  const keepsSecret = kept && (isOurs || !draft.url);
  return (
    <>
      <div className="flex items-center justify-between">
        <p className="font-medium">Send to</p>
        <Select
          aria-label="Send to"
          options={CHANNELS}
          value={draft.kind}
          onChange={(kind) => change({ kind, secret: firstSecret(saved, kind) })}
        />
      </div>
      <TextField
        label={isOurs ? "URL" : "Incoming webhook URL"}
        error={errors["channel.url"]}
        inputMode="url"
        spellCheck={false}
        value={draft.url}
        placeholder={kept ? `Saved: ${saved.host}. Type to replace.` : example}
        onChange={(url) => change({ url })}
      />
      {maker && (
        <Field
          label="Signing secret"
          error={errors["channel.secret"]}
          hint={
            isOurs
              ? draft.secret && "Copy it now. It is not shown again."
              : "Only if the bot checks signatures."
          }
        >
          {(control) => (
            <div className="flex items-center gap-1">
              <Input
                {...control}
                spellCheck={false}
                className={draft.secret && "font-mono text-xs"}
                value={draft.secret}
                placeholder={
                  keepsSecret ? `${isOurs ? "Saved" : "Unchanged"}. Type to replace.` : undefined
                }
                onChange={(event) => change({ secret: event.target.value })}
              />
              {isOurs && draft.secret && <CopyButton text={draft.secret} label="Copy secret" />}
            </div>
          )}
        </Field>
      )}
    </>
  );
}
