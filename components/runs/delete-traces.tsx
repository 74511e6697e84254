import { Trash2 } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { deleteTracesAction } from "@/app/projects/[id]/actions";
import { useAction } from "@/components/data/use-action";
import { countOf } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";

interface DeleteTracesProps {
  projectId: string;
  traceIds: string[];
  onDeleted: () => void;
}

export function DeleteTraces({ projectId, traceIds, onDeleted }: DeleteTracesProps) {
  const [asking, setAsking] = useState(false);
  const traces = countOf(traceIds.length, "trace");
  const deletion = useAction(deleteTracesAction, {
    inlineError: true,
    onSuccess() {
      toast.success(`Deleted ${traces}`);
      onDeleted();
    },
  });
  return (
    <>
      <Button size="sm" className="text-danger" onClick={() => setAsking(true)}>
        <Trash2 />
        Delete {traces}
      </Button>
      <ConfirmDialog
        open={asking}
        onClose={() => setAsking(false)}
        title={`Delete ${traces}?`}
        description="A trace is deleted whole, with all its runs, feedback and attachments. This cannot be undone."
        confirmLabel="Delete"
        pending={deletion.isPending}
        error={deletion.error?.message}
        onConfirm={() => deletion.mutate({ projectId, traceIds })}
      />
    </>
  );
}
