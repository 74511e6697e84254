import { toast } from "sonner";
import { useAction } from "@/components/data/use-action";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { ActionResult } from "@/lib/http/action";

interface DeleteDialogProps {
  name: string;
  description: string;
  remove: () => Promise<ActionResult<unknown>>;
  /** Goes elsewhere, where the page is about what was deleted. */
  leave?: () => void;
  onClose: () => void;
}

export function DeleteDialog({ name, description, remove, leave, onClose }: DeleteDialogProps) {
  const action = useAction<void, unknown>(remove, {
    inlineError: true,
    leavesPage: !!leave,
    onSuccess() {
      toast.success(`Deleted “${name}”`);
      onClose();
      leave?.();
    },
  });
  return (
    <ConfirmDialog
      title={`Delete “${name}”?`}
      description={description}
      confirmLabel="Delete"
      pending={action.isPending}
      error={action.error?.message}
      onConfirm={() => action.mutate()}
      onClose={onClose}
    />
  );
}
