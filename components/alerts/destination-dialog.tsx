import { useState } from "react";
import { saveDestinationAction } from "@/app/projects/[id]/alerts/actions";
import { useAction } from "@/components/data/use-action";
import { FormDialog } from "@/components/forms/form-dialog";
import { TextField } from "@/components/ui/text-field";
import type { Destination } from "@/lib/features/alerts/schema";
import { ChannelFields, firstSecret, toChannel } from "./channel-fields";

interface DestinationDialogProps {
  projectId: string;
  saved?: Destination;
  onClose: () => void;
}

export function DestinationDialog({ projectId, saved, onClose }: DestinationDialogProps) {
  const [name, setName] = useState(saved?.name ?? "");
  const [draft, setDraft] = useState(() => ({
    kind: saved?.kind ?? "webhook",
    url: "",
    secret: firstSecret(saved),
  }));
  const save = useAction(saveDestinationAction, { inlineError: true, onSuccess: onClose });
  const errors = save.error?.fields ?? {};
  return (
    <FormDialog
      title={saved ? "Edit destination" : "New destination"}
      description={saved && "A new address applies to every alert that sends here."}
      submitLabel={saved ? "Save" : "Create"}
      action={save}
      fields={["name", "channel.url", "channel.secret"]}
      onSubmit={() => save.mutate({ id: saved?.id, projectId, name, channel: toChannel(draft) })}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="Config files call it by this name."
        error={errors.name}
        data-autofocus
        value={name}
        placeholder="On call"
        onChange={setName}
      />
      <ChannelFields
        {...{ draft, saved, errors }}
        change={(some) => setDraft({ ...draft, ...some })}
      />
    </FormDialog>
  );
}
