"use client";

import { useState } from "react";
import {
  deleteConnectionAction,
  saveConnectionAction,
} from "@/app/projects/[id]/evaluators/online-actions";
import { useAction } from "@/components/data/use-action";
import { FormDialog } from "@/components/forms/form-dialog";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { Segmented } from "@/components/ui/segmented";
import { TextField } from "@/components/ui/text-field";
import { type Connection, PROVIDERS, type Provider } from "@/lib/judge/schema";

const USUAL: Record<Provider, Pick<Connection, "name" | "baseUrl">> = {
  openai: { name: "OpenAI", baseUrl: "https://api.openai.com/v1" },
  anthropic: { name: "Anthropic", baseUrl: "https://api.anthropic.com/v1" },
  compatible: { name: "OpenAI-compatible", baseUrl: "" },
};

interface ConnectionDialogProps {
  /** Edited if given. Otherwise a connection is created. */
  saved?: Connection;
  onSaved: (id: string) => void;
  onClose: () => void;
}

export function ConnectionDialog({ saved, onSaved, onClose }: ConnectionDialogProps) {
  const [provider, setProvider] = useState(saved?.provider ?? "openai");
  const [typed, setTyped] = useState<Partial<Connection>>(saved ?? {});
  const [apiKey, setApiKey] = useState("");
  const [isSure, setSure] = useState(false);
  const { name, baseUrl } = { ...USUAL[provider], ...typed };
  const keepsKey = saved?.hasKey && saved.baseUrl === baseUrl && saved.provider === provider;
  const save = useAction(saveConnectionAction, {
    inlineError: true,
    onSuccess({ id }) {
      onSaved(id);
      onClose();
    },
  });
  const remove = useAction(deleteConnectionAction, { inlineError: true, onSuccess: onClose });
  const errors = save.error?.fields ?? {};

  return (
    <FormDialog
      title={saved ? "Edit connection" : "Add a connection"}
      description="Judges in every project can use it. They send it the text of the runs that they grade."
      className="top-[12vh]"
      submitLabel="Save connection"
      action={save}
      fields={["name", "baseUrl", "apiKey"]}
      onSubmit={() =>
        save.mutate({ id: saved?.id, name, provider, baseUrl, apiKey: apiKey || undefined })
      }
      onClose={onClose}
      otherAction={
        saved && (
          <Button
            variant={isSure ? "danger" : "ghost"}
            className="mr-auto"
            loading={remove.isPending}
            onClick={() => (isSure ? remove.mutate(saved.id) : setSure(true))}
          >
            {isSure ? "Delete for good" : "Delete"}
          </Button>
        )
      }
    >
      <Segmented
        label="Provider"
        className="*:grow *:justify-center"
        value={provider}
        onChange={setProvider}
        options={PROVIDERS.map((value) => ({ value, label: USUAL[value].name }))}
      />
      <TextField
        label="Name"
        error={errors.name}
        value={name}
        onChange={(name) => setTyped({ ...typed, name })}
      />
      <TextField
        label="Base URL"
        placeholder="For Ollama, http://localhost:11434/v1"
        error={errors.baseUrl}
        value={baseUrl}
        onChange={(baseUrl) => setTyped({ ...typed, baseUrl })}
      />
      <TextField
        data-autofocus
        label="API key"
        type="password"
        autoComplete="new-password"
        placeholder={
          keepsKey
            ? "Leave empty to keep the stored key"
            : provider === "compatible" && !saved?.hasKey
              ? "Optional"
              : ""
        }
        hint="It is stored encrypted, and is never shown again."
        error={errors.apiKey}
        value={apiKey}
        onChange={setApiKey}
      />
      <FieldError>{remove.error?.message}</FieldError>
    </FormDialog>
  );
}
