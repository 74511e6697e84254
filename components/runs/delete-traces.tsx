import { Trash2 } from "lucide-react";
import { useState } from "react";
import { deleteTracesAction } from "@/app/projects/[id]/actions";
import { countOf } from "@/components/format/numbers";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { Button } from "@/components/ui/button";

interface DeleteTracesProps {
  projectId: string;
  traceIds: string[];
  onDeleted: () => void;
}

export function DeleteTraces({ projectId, traceIds, onDeleted }: DeleteTracesProps) {
  const [asking, setAsking] = useState(false);
  const traces = countOf(traceIds.length, "trace");

  return (
    <>
      <Button size="sm" className="text-danger" onClick={() => setAsking(true)}>
        <Trash2 />
        Delete {traces}
      </Button>
      {asking && (
        <DeleteDialog
          what={traces}
          description="A trace is deleted whole, with all its runs, feedback and attachments. This cannot be undone."
          remove={() => deleteTracesAction({ projectId, traceIds })}
          onDeleted={onDeleted}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
