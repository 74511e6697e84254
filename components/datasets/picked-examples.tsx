import { Split, Trash2, X } from "lucide-react";
import { useState } from "react";
import { deleteExamplesAction, setSplitAction } from "@/app/datasets/actions";
import { useAction } from "@/components/data/use-action";
import { countOf, formatCount } from "@/components/format/numbers";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/dropdown-menu";
import { distinct } from "@/lib/base/collections";
import { BASE_SPLIT } from "@/lib/query/datasets/schema";
import { SplitPicker } from "./splits-field";
import type { ExamplePage } from "./use-datasets";

interface PickedExamplesProps {
  datasetId: string;
  picked: ExamplePage["examples"];
  known: string[];
  onDone: () => void;
}

export function PickedExamples({ datasetId, picked, known, onDone }: PickedExamplesProps) {
  const [deleting, setDeleting] = useState(false);
  const move = useAction(setSplitAction, { onSuccess: onDone });
  const ids = picked.map(({ id }) => id);
  const theirs = distinct(picked.flatMap(({ splits }) => splits)).filter(
    (name) => name !== BASE_SPLIT,
  );
  return (
    <>
      <p className="text-muted-foreground">{formatCount(ids.length)} selected</p>
      <SplitPicker
        known={known}
        onPick={(split) => move.mutate({ datasetId, ids, split, isIn: true })}
        trigger={
          <Button size="sm">
            <Split /> Add to split
          </Button>
        }
      />
      {theirs.length > 0 && (
        <Menu
          trigger={
            <Button size="sm">
              <X /> Remove from split
            </Button>
          }
        >
          {theirs.map((split) => (
            <MenuItem
              key={split}
              onSelect={() => move.mutate({ datasetId, ids, split, isIn: false })}
            >
              {split}
            </MenuItem>
          ))}
        </Menu>
      )}
      <Button size="sm" onClick={() => setDeleting(true)}>
        <Trash2 /> Delete
      </Button>
      {deleting && (
        <DeleteDialog
          what={countOf(ids.length, "example")}
          description="Later experiments leave them out. Earlier ones keep them as they were."
          remove={() => deleteExamplesAction({ datasetId, ids })}
          onDeleted={onDone}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
