import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

interface TextFieldProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  hint?: ReactNode;
  error?: string;
  onChange: (text: string) => void;
}

export function TextField({ label, hint, error, className, onChange, ...props }: TextFieldProps) {
  return (
    <Field label={label} hint={hint} error={error} className={className}>
      {(control) => (
        <Input {...control} {...props} onChange={(event) => onChange(event.target.value)} />
      )}
    </Field>
  );
}
