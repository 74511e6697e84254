import { type ReactNode, useId } from "react";
import { cn } from "./cn";

interface ControlProps {
  id: string;
  "aria-invalid": boolean;
  "aria-describedby": string | undefined;
}

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  className?: string;
  /** Spread the argument on the control: `{(control) => <Input {...control} />}`. */
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, hint, error, className, children }: FieldProps) {
  const id = useId();
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className={cn("flex flex-col gap-1.5", className)}>
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {children({ id, "aria-invalid": !!error, "aria-describedby": noteId })}
      <FieldError id={noteId}>{error}</FieldError>
      {hint && !error && (
        <p id={noteId} className="text-muted-foreground text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

/** Renders nothing without a message. */
export function FieldError({ id, children }: { id?: string; children?: string }) {
  if (!children) return null;
  return (
    <p id={id} role="alert" className="wrap-anywhere text-danger text-xs">
      {children}
    </p>
  );
}
