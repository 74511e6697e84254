"use client";

import { Button } from "./button";
import { Dialog, DialogFooter, type PanelProps } from "./dialog";
import { FieldError } from "./field";

interface ConfirmDialogProps extends PanelProps {
  confirmLabel: string;
  onConfirm: () => void;
  pending?: boolean;
  error?: string;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({
  confirmLabel,
  onConfirm,
  pending,
  error,
  children,
  ...props
}: ConfirmDialogProps) {
  return (
    <Dialog {...props}>
      {children}
      <FieldError>{error}</FieldError>
      <DialogFooter>
        <Button data-autofocus onClick={props.onClose}>
          Cancel
        </Button>
        <Button variant="danger" loading={pending} onClick={() => onConfirm()}>
          {confirmLabel}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
