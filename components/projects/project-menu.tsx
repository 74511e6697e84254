"use client";

import { Download, FolderInput, Pencil, Tags, Terminal, Trash2 } from "lucide-react";
import { useState } from "react";
import { deleteProjectAction } from "@/app/projects/actions";
import { CopyToProject } from "@/components/config/copy-to-project";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import type { ButtonProps } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { Menu, MenuItem, MenuSeparator, MoreButton } from "@/components/ui/dropdown-menu";
import type { Project } from "@/lib/query/projects/schema";
import { ProjectNameDialog } from "./project-name-dialog";
import { SetupSheet } from "./setup-sheet";

const KeysSheet = deferred(async () => (await import("@/components/names/keys-sheet")).KeysSheet);

const DELETIONS = {
  project: {
    confirmLabel: "Delete project",
    description:
      "Its traces, feedback and evaluators are deleted with it. A dataset that borrows its evaluators goes back to its own. This cannot be undone.",
  },
  experiment: {
    confirmLabel: "Delete experiment",
    description:
      "Its traces and feedback are deleted with it, and its dataset stays. This cannot be undone.",
  },
};

export type NamedProject = Pick<Project, "id" | "name">;

interface ProjectMenuProps {
  project: NamedProject;
  isExperiment?: boolean;
  variant?: ButtonProps["variant"];
  onRenamed?: () => void;
  /** Leaves the project's pages. */
  onDeleted?: () => void;
}

export function ProjectMenu({
  project,
  isExperiment,
  variant = "ghost",
  onRenamed,
  onDeleted,
}: ProjectMenuProps) {
  const [open, setOpen] = useState<"setup" | "keys" | "copy" | "rename" | "delete">();
  const close = () => setOpen(undefined);
  const deletion = isExperiment ? DELETIONS.experiment : DELETIONS.project;
  return (
    <>
      <Menu trigger={<MoreButton variant={variant} label={`Actions for ${project.name}`} />}>
        <MenuItem onSelect={() => setOpen("setup")}>
          <Terminal /> Set up tracing
        </MenuItem>
        <MenuItem onSelect={() => setOpen("keys")}>
          <Tags /> Feedback keys
        </MenuItem>
        <MenuItem needs="editor" onSelect={() => setOpen("rename")}>
          <Pencil /> Rename
        </MenuItem>
        {!isExperiment && (
          <>
            <MenuItem needs="editor" onSelect={() => setOpen("copy")}>
              <FolderInput /> Copy to project
            </MenuItem>
            <MenuItem asChild>
              <a href={`/api/v1/config?project=${project.id}`} download={`${project.name}.yaml`}>
                <Download /> Export config
              </a>
            </MenuItem>
          </>
        )}
        <MenuSeparator />
        <MenuItem needs="editor" danger onSelect={() => setOpen("delete")}>
          <Trash2 /> {deletion.confirmLabel}
        </MenuItem>
      </Menu>
      {open === "setup" && <SetupSheet projectName={project.name} onClose={close} />}
      {open === "keys" && <KeysSheet projectId={project.id} onClose={close} />}
      {open === "copy" && <CopyToProject sources={[project.id]} onClose={close} />}
      {open === "rename" && (
        <ProjectNameDialog project={project} onSaved={onRenamed} onClose={close} />
      )}
      {open === "delete" && (
        <DeleteDialog
          what={`“${project.name}”`}
          {...deletion}
          remove={() => deleteProjectAction(project.id)}
          leavesPage={!!onDeleted}
          onDeleted={onDeleted}
          onClose={close}
        />
      )}
    </>
  );
}
