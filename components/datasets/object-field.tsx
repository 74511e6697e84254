import { type ReactNode, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { fromFields, textFieldsOf } from "./object-draft";

interface ObjectFieldProps {
  label: string;
  /** JSON text, which may be half typed. */
  value: string;
  onChange: (value: string) => void;
  error?: string;
  hint?: string;
  readOnly?: boolean;
  /** Beside the label. */
  children?: ReactNode;
}

const GROWS = "field-sizing-content max-h-72 min-h-14";

/** A box for each field while all are text, and otherwise one for the JSON. */
export function ObjectField({
  label,
  value,
  onChange,
  error,
  hint,
  readOnly,
  children,
}: ObjectFieldProps) {
  const id = useId();
  const fields = textFieldsOf(value);
  const [wantsJson, setWantsJson] = useState(false);
  const shared = { readOnly, "aria-invalid": !!error, "aria-describedby": `${id}-note` };
  const typed = wantsJson ? undefined : fields;
  return (
    <fieldset aria-labelledby={id} className="flex min-w-0 flex-col gap-1.5">
      <div className="flex min-h-7 flex-wrap items-center gap-1">
        <p id={id} className="mr-auto font-medium">
          {label}
        </p>
        {children}
        {fields && (
          <Button size="sm" variant="ghost" onClick={() => setWantsJson(!wantsJson)}>
            {wantsJson ? "Show as text" : "Show as JSON"}
          </Button>
        )}
      </div>
      {typed ? (
        typed.map(([key, text], at) => (
          <div key={key} className="flex flex-col gap-1">
            <label
              htmlFor={`${id}-${at}`}
              className="wrap-anywhere font-mono text-muted-foreground text-xs"
            >
              {key}
            </label>
            <Textarea
              {...shared}
              id={`${id}-${at}`}
              className={GROWS}
              value={text}
              onChange={({ target }) => onChange(fromFields(typed.with(at, [key, target.value])))}
            />
          </div>
        ))
      ) : (
        <Textarea
          {...shared}
          aria-label={`${label} as JSON`}
          spellCheck={false}
          placeholder={readOnly ? "None" : '{"name": "value"}'}
          className={`${GROWS} font-mono text-xs/5`}
          value={value}
          onChange={({ target }) => {
            // It must not turn into other boxes in the middle of a word.
            setWantsJson(true);
            onChange(target.value);
          }}
        />
      )}
      <div id={`${id}-note`} className="text-muted-foreground text-xs empty:hidden">
        {error ? <FieldError>{error}</FieldError> : hint}
      </div>
    </fieldset>
  );
}
