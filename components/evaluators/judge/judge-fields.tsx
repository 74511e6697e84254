import { ArrowLeft } from "lucide-react";
import { Field, FieldError } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { TextField } from "@/components/ui/text-field";
import { variablesOf } from "@/lib/features/evaluators/judge/prompt";
import type { DraftProps } from "../form/draft";
import { ModelFields } from "./model-fields";
import { OutputFields } from "./output-fields";

const LIMITS = [
  { field: "dailyCap", label: "Calls a day", hint: "Leave empty for no cap." },
  { field: "concurrency", label: "Calls at once" },
  { field: "timeoutSeconds", label: "Timeout in seconds" },
  { field: "maxTokens", label: "Output limit", hint: "Tokens, reasoning included." },
  { field: "temperature", label: "Temperature" },
] as const;

function VariableFields({ draft, errors, onChange }: DraftProps) {
  const variables = variablesOf(draft.prompt, draft.variables);
  if (variables.length === 0) return null;
  const problem = Object.keys(errors).find((path) => path.startsWith("variables."));
  const map = (name: string, path: string) =>
    onChange({
      variables: [...draft.variables.filter((other) => other.name !== name), { name, path }],
    });
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">Variables</legend>
      {variables.map(({ name, path }, index) => (
        <div key={name} className="flex items-center gap-2.5">
          <code className="w-32 shrink-0 truncate text-violet text-xs">{`{{${name}}}`}</code>
          <ArrowLeft className="text-muted-foreground" />
          <Input
            aria-label={`Path for ${name}`}
            aria-invalid={!!errors[`variables.${index}.path`]}
            className="font-mono text-xs"
            value={path}
            onChange={(event) => map(name, event.target.value)}
          />
        </div>
      ))}
      <FieldError>{problem && errors[problem]}</FieldError>
      <p className="text-muted-foreground text-xs *:text-2xs">
        {draft.scope === "threads" && (
          <>
            <code>transcript</code> gives the whole conversation. Other paths read its latest turn:{" "}
          </>
        )}
        <code>question</code> and <code>answer</code> give the text that the run was asked and gave,
        and <code>context</code> what its trace's retrievers and tools returned. In an experiment,{" "}
        <code>reference</code> gives the reference answer. Or give a path into the run, such as{" "}
        <code>outputs</code> or <code>inputs.messages[-1].content</code>.
      </p>
    </fieldset>
  );
}

export function JudgeFields(props: DraftProps) {
  const { draft, errors, onChange } = props;
  return (
    <>
      <ModelFields {...props} />
      <Field
        label="Prompt"
        error={errors.prompt}
        hint="Write {{name}} for a part of the run. The model is also told how to give its score and reasoning."
      >
        {(control) => (
          <Textarea
            {...control}
            rows={9}
            className="field-sizing-content max-h-120 min-h-36 font-mono text-xs/5"
            value={draft.prompt}
            onChange={(event) => onChange({ prompt: event.target.value })}
          />
        )}
      </Field>
      <VariableFields {...props} />
      <OutputFields {...props} />
      <div className="grid grid-cols-3 gap-3">
        {LIMITS.map(({ field, ...words }) => (
          <TextField
            key={field}
            {...words}
            inputMode={field === "temperature" ? "decimal" : "numeric"}
            error={errors[field]}
            value={draft[field]}
            onChange={(text) => onChange({ [field]: text })}
          />
        ))}
      </div>
    </>
  );
}
