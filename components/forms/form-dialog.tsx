import type { ReactNode } from "react";
import type { ActionError } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter, type PanelProps } from "@/components/ui/dialog";
import { FieldError } from "@/components/ui/field";

interface FormDialogProps extends PanelProps {
  submitLabel: string;
  onSubmit: () => void;
  action: { isPending: boolean; error: ActionError | null };
  /** The fields that show their own errors. */
  fields: string[];
  /** Before Cancel. */
  otherAction?: ReactNode;
}

export function FormDialog({
  submitLabel,
  onSubmit,
  action,
  fields,
  otherAction,
  children,
  ...props
}: FormDialogProps) {
  const shownAtField = fields.some((field) => action.error?.fields[field]);
  return (
    <Dialog {...props}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (!action.isPending) onSubmit();
        }}
      >
        {children}
        {!shownAtField && <FieldError>{action.error?.message}</FieldError>}
        <DialogFooter>
          {otherAction}
          <Button onClick={props.onClose}>Cancel</Button>
          <Button type="submit" variant="primary" loading={action.isPending}>
            {submitLabel}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
