import { type ComponentProps, useState } from "react";
import { TextField } from "@/components/ui/text-field";
import { FormDialog } from "./form-dialog";

interface NameDialogProps extends Omit<ComponentProps<typeof FormDialog>, "onSubmit" | "fields"> {
  initial?: string;
  placeholder?: string;
  hintFor?: (name: string) => string | undefined;
  onSubmit: (name: string) => void;
}

export function NameDialog({
  initial = "",
  placeholder,
  hintFor,
  onSubmit,
  ...props
}: NameDialogProps) {
  const [name, setName] = useState(initial);
  return (
    <FormDialog {...props} fields={["name"]} onSubmit={() => onSubmit(name)}>
      <TextField
        label="Name"
        error={props.action.error?.fields.name}
        hint={hintFor?.(name)}
        data-autofocus
        value={name}
        placeholder={placeholder}
        onChange={setName}
      />
    </FormDialog>
  );
}
