import { RotateCcw } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { restoreVersionAction } from "@/app/projects/[id]/composites/actions";
import { restoreEvaluatorAction } from "@/app/projects/[id]/evaluators/online-actions";
import { useAction } from "@/components/data/use-action";
import { UsersNotice } from "@/components/names/users";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { User } from "@/lib/features/names/schema";

const ACTIONS = { composite: restoreVersionAction, evaluator: restoreEvaluatorAction };

interface RestoreButtonProps {
  of: keyof typeof ACTIONS;
  id: string;
  version: number;
  /** Missing where they could not be read. */
  users?: User[];
}

/** Asks first, unless nothing is known to follow its scores. */
export function RestoreButton({ of, id, version, users }: RestoreButtonProps) {
  const [asking, setAsking] = useState(false);
  const restore = useAction<{ id: string; version: number }, { version: number }>(ACTIONS[of], {
    onSuccess(saved) {
      setAsking(false);
      toast.success(`Restored version ${version} as version ${saved.version}`);
    },
  });
  const confirm = () => restore.mutate({ id, version });
  return (
    <>
      <Button
        needs="editor"
        size="sm"
        aria-label={`Restore version ${version}`}
        loading={restore.isPending}
        onClick={() => (users?.length === 0 ? confirm() : setAsking(true))}
      >
        <RotateCcw /> Restore
      </Button>
      <ConfirmDialog
        open={asking}
        title={`Restore version ${version}?`}
        description="Every run's score changes at once."
        confirmLabel="Restore"
        pending={restore.isPending}
        onConfirm={confirm}
        onClose={() => setAsking(false)}
      >
        <UsersNotice users={users}>
          These use the composite, and will follow its scores.
        </UsersNotice>
      </ConfirmDialog>
    </>
  );
}
