"use client";

import {
  Copy,
  FolderInput,
  History,
  ListFilter,
  Pause,
  Pencil,
  Play,
  ScrollText,
  Trash2,
} from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { deleteCompositeAction } from "@/app/projects/[id]/evaluators/actions";
import {
  deleteEvaluatorAction,
  pauseEvaluatorAction,
} from "@/app/projects/[id]/evaluators/online-actions";
import { CopyToProject } from "@/components/config/copy-to-project";
import { useAction } from "@/components/data/use-action";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { DeleteScoreDialog } from "@/components/names/delete-score-dialog";
import { Menu, MenuItem, MenuSeparator, MoreButton } from "@/components/ui/dropdown-menu";
import type { Evaluator } from "./kinds";
import { labelledRunsPath, scoredRunsPath } from "./paths";
import { describeLabelled } from "./running-cells";
import { usePanels } from "./use-panels";

export function EvaluatorMenu({ evaluator }: { evaluator: Evaluator }) {
  const [, open] = usePanels();
  const [deleting, setDeleting] = useState(false);
  const [copying, setCopying] = useState(false);
  const pause = useAction(pauseEvaluatorAction);
  const { id, projectId, name } = evaluator;
  const key = evaluator.kind === "composite" ? name : evaluator.keys[0];
  const isLabelled = evaluator.kind !== "composite" && describeLabelled(evaluator);
  return (
    <>
      <Menu trigger={<MoreButton label={`Actions for ${name}`} />}>
        <MenuItem needs="editor" onSelect={() => open({ edit: id })}>
          <Pencil /> Edit
        </MenuItem>
        {key !== undefined && (
          <MenuItem asChild>
            <Link href={(isLabelled ? labelledRunsPath : scoredRunsPath)(projectId, key)}>
              <ListFilter /> View runs
            </Link>
          </MenuItem>
        )}
        {evaluator.kind !== "composite" && (
          <>
            <MenuItem onSelect={() => open({ logs: id })}>
              <ScrollText /> Logs
            </MenuItem>
            {!evaluator.isBorrowed && evaluator.backfill?.state !== "running" && (
              <MenuItem needs="editor" onSelect={() => open({ backfill: id })}>
                <History /> Backfill
              </MenuItem>
            )}
            <MenuItem
              needs="editor"
              onSelect={() => pause.mutate({ id, paused: !evaluator.paused })}
            >
              {evaluator.paused ? <Play /> : <Pause />} {evaluator.paused ? "Resume" : "Pause"}
            </MenuItem>
            {!evaluator.isBorrowed && (
              <MenuItem needs="editor" onSelect={() => open({ add: evaluator.kind, from: id })}>
                <Copy /> Duplicate
              </MenuItem>
            )}
          </>
        )}
        <MenuItem needs="editor" onSelect={() => setCopying(true)}>
          <FolderInput /> Copy to project
        </MenuItem>
        <MenuSeparator />
        <MenuItem needs="editor" danger onSelect={() => setDeleting(true)}>
          <Trash2 /> Delete
        </MenuItem>
      </Menu>
      {copying && (
        <CopyToProject
          sources={[projectId]}
          item={{ kind: evaluator.kind === "composite" ? "composites" : "evaluators", id, name }}
          onClose={() => setCopying(false)}
        />
      )}
      {deleting && <DeleteEvaluator evaluator={evaluator} onClose={() => setDeleting(false)} />}
    </>
  );
}

function DeleteEvaluator({ evaluator, onClose }: { evaluator: Evaluator; onClose: () => void }) {
  const { id, projectId, name } = evaluator;
  if (evaluator.kind === "composite") {
    return (
      <DeleteScoreDialog
        {...{ projectId, name, onClose }}
        description="Its score leaves every run. The feedback that it combines is kept."
        remove={() => deleteCompositeAction(id)}
      />
    );
  }
  const users = evaluator.usedBy;
  return (
    <DeleteDialog
      what={`“${name}”`}
      description="It stops scoring runs, and its logs are erased. The scores that it gave are kept."
      remove={() => deleteEvaluatorAction(id)}
      onClose={onClose}
    >
      {users.length > 0 && (
        <p className="wrap-anywhere rounded-lg border border-warning/25 bg-warning-soft px-3.5 py-2.5 text-warning">
          Its scores are a part of{" "}
          <strong className="font-semibold">{new Intl.ListFormat("en").format(users)}</strong>. New
          runs will get no such composite unless something else supplies that part.
        </p>
      )}
    </DeleteDialog>
  );
}
