"use client";

import { ListFilter, Pencil, Trash2 } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { toast } from "sonner";
import { deleteCompositeAction } from "@/app/projects/[id]/evaluators/actions";
import { useAction } from "@/components/data/use-action";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Menu, MenuItem, MenuSeparator, MoreButton } from "@/components/ui/dropdown-menu";
import type { Evaluator } from "./kinds";
import { scoredRunsPath } from "./scored-runs-path";

export function EvaluatorMenu({ evaluator, onEdit }: { evaluator: Evaluator; onEdit: () => void }) {
  const [deleting, setDeleting] = useState(false);
  return (
    <>
      <Menu trigger={<MoreButton label={`Actions for ${evaluator.name}`} />}>
        <MenuItem onSelect={onEdit}>
          <Pencil /> Edit
        </MenuItem>
        <MenuItem asChild>
          <Link href={scoredRunsPath(evaluator.projectId, evaluator.name)}>
            <ListFilter /> View runs
          </Link>
        </MenuItem>
        <MenuSeparator />
        <MenuItem danger onSelect={() => setDeleting(true)}>
          <Trash2 /> Delete
        </MenuItem>
      </Menu>
      {deleting && <DeleteDialog evaluator={evaluator} onClose={() => setDeleting(false)} />}
    </>
  );
}

function DeleteDialog({ evaluator, onClose }: { evaluator: Evaluator; onClose: () => void }) {
  const remove = useAction(deleteCompositeAction, {
    inlineError: true,
    onSuccess() {
      toast.success(`Deleted “${evaluator.name}”`);
      onClose();
    },
  });
  return (
    <ConfirmDialog
      title={`Delete “${evaluator.name}”?`}
      description="Its score leaves every run. The feedback that it combines is kept."
      confirmLabel="Delete"
      pending={remove.isPending}
      error={remove.error?.message}
      onConfirm={() => remove.mutate(evaluator.id)}
      onClose={onClose}
    />
  );
}
