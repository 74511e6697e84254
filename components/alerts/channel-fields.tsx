import { CopyButton } from "@/components/ui/copy-button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { TextField } from "@/components/ui/text-field";
import type { ChannelInput, Destination } from "@/lib/features/alerts/schema";

type ChannelDraft = Required<Omit<ChannelInput, "destinationId">>;

export const CHANNELS = [
  { value: "webhook", label: "Webhook" },
  { value: "slack", label: "Slack" },
] as const;

const newSecret = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** A saved webhook keeps its secret until another is typed. */
export const firstSecret = (saved?: Pick<Destination, "kind">) =>
  saved?.kind === "webhook" ? "" : newSecret();

export const toChannel = ({ kind, url, secret }: ChannelDraft) => ({
  kind,
  url: url || undefined,
  secret: (kind === "webhook" && secret) || undefined,
});

interface ChannelFieldsProps {
  draft: ChannelDraft;
  change: (change: Partial<ChannelDraft>) => void;
  saved?: Pick<Destination, "kind" | "host">;
  errors: Record<string, string>;
}

export function ChannelFields({ draft, change, saved, errors }: ChannelFieldsProps) {
  const kept = saved?.kind === draft.kind;
  const slack = draft.kind === "slack";
  const example = slack ? "https://hooks.slack.com/services/…" : "https://";
  return (
    <>
      <div className="flex items-center justify-between">
        <p className="font-medium">Send to</p>
        <Segmented
          label="Send to"
          options={CHANNELS}
          value={draft.kind}
          onChange={(kind) => change({ kind })}
        />
      </div>
      <TextField
        label={slack ? "Incoming webhook URL" : "URL"}
        error={errors["channel.url"]}
        inputMode="url"
        spellCheck={false}
        value={draft.url}
        placeholder={kept ? `Saved: ${saved.host}. Type to replace.` : example}
        onChange={(url) => change({ url })}
      />
      {!slack && (
        <Field
          label="Signing secret"
          error={errors["channel.secret"]}
          hint={draft.secret && "Copy it now. It is not shown again."}
        >
          {(control) => (
            <div className="flex items-center gap-1">
              <Input
                {...control}
                spellCheck={false}
                className={draft.secret && "font-mono text-xs"}
                value={draft.secret}
                placeholder={kept ? "Saved. Type to replace." : undefined}
                onChange={(event) => change({ secret: event.target.value })}
              />
              {draft.secret && <CopyButton text={draft.secret} label="Copy secret" />}
            </div>
          )}
        </Field>
      )}
    </>
  );
}
