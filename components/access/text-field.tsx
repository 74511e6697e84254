import type { ComponentProps, ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { PASSWORD_LENGTH } from "@/lib/access/roles";

interface TextFieldProps extends ComponentProps<"input"> {
  label: string;
  hint?: ReactNode;
  error?: string;
  onText?: (text: string) => void;
}

export function TextField({ label, hint, error, onText, ...props }: TextFieldProps) {
  return (
    <Field label={label} hint={hint} error={error}>
      {(control) => (
        <Input
          required
          onChange={(event) => onText?.(event.target.value)}
          {...control}
          {...props}
        />
      )}
    </Field>
  );
}

export function NewPasswordField(props: TextFieldProps) {
  return (
    <TextField
      name="password"
      type="password"
      autoComplete="new-password"
      minLength={PASSWORD_LENGTH.min}
      hint={`At least ${PASSWORD_LENGTH.min} characters.`}
      {...props}
    />
  );
}
