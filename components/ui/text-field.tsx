import type { ComponentProps, ReactNode } from "react";
import { Field } from "./field";
import { Input } from "./input";

export interface TextFieldProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  hint?: ReactNode;
  error?: string;
  onChange?: (text: string) => void;
}

export function TextField({ label, hint, error, onChange, ...props }: TextFieldProps) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <Input {...control} {...props} onChange={(event) => onChange?.(event.target.value)} />
      )}
    </Field>
  );
}
