import { type ComponentProps, useState } from "react";
import { FormDialog } from "@/components/feedback/form-dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";

interface NameDialogProps extends Omit<ComponentProps<typeof FormDialog>, "onSubmit" | "fields"> {
  initial?: string;
  hintFor?: (name: string) => string | undefined;
  onSubmit: (name: string) => void;
}

export function NameDialog({ initial = "", hintFor, onSubmit, ...props }: NameDialogProps) {
  const [name, setName] = useState(initial);
  return (
    <FormDialog {...props} fields={["name"]} onSubmit={() => onSubmit(name)}>
      <Field label="Name" error={props.action.error?.fields.name} hint={hintFor?.(name)}>
        {(control) => (
          <Input
            {...control}
            data-autofocus
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}
