import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { SheetBody, SheetFooter } from "@/components/ui/sheet";

interface PreviewFormProps {
  preview: ReactNode;
  submitLabel: string;
  pending: boolean;
  /** One that no field shows. */
  error?: string;
  /** At the start of the footer. */
  otherAction?: ReactNode;
  onSubmit: () => void;
  onClose: () => void;
  children: ReactNode;
}

/** Fills a sheet with fields, and beside them what they would make. */
export function PreviewForm(props: PreviewFormProps) {
  const { preview, submitLabel, pending, error, otherAction, onSubmit, onClose, children } = props;
  return (
    <form
      noValidate
      className="flex min-h-0 flex-1 flex-col"
      onSubmit={(event) => {
        event.preventDefault();
        if (!pending) onSubmit();
      }}
    >
      <div className="flex min-h-0 flex-1">
        <SheetBody className="flex w-96 flex-none flex-col gap-4 border-r">{children}</SheetBody>
        <SheetBody className="flex min-w-0 flex-col gap-3 bg-subtle">{preview}</SheetBody>
      </div>
      <SheetFooter>
        <div className="flex min-w-0 flex-1 items-center gap-3">
          {otherAction}
          <FieldError>{error}</FieldError>
        </div>
        <Button onClick={onClose}>Cancel</Button>
        <Button type="submit" variant="primary" loading={pending}>
          {submitLabel}
        </Button>
      </SheetFooter>
    </form>
  );
}
