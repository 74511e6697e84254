"use client";

import { useState } from "react";
import { saveProjectAction } from "@/app/projects/actions";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { Project } from "@/lib/projects/schema";

interface ProjectNameDialogProps {
  /** Renamed if given. Otherwise a project is created. */
  project?: Pick<Project, "id" | "name">;
  onSaved?: (project: Project) => void;
  onClose: () => void;
}

export function ProjectNameDialog({ project, onSaved, onClose }: ProjectNameDialogProps) {
  const [name, setName] = useState(project?.name ?? "");
  const save = useAction(saveProjectAction, {
    inlineError: true,
    onSuccess(saved) {
      onClose();
      onSaved?.(saved);
    },
  });
  return (
    <Dialog title={project ? "Rename project" : "New project"} onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate({ id: project?.id, name });
        }}
      >
        <Field
          label="Name"
          error={save.error?.fields.name ?? save.error?.message}
          hint={
            project
              ? "Traces sent under the old name still arrive here."
              : "Your application names it in LANGSMITH_PROJECT."
          }
        >
          {(control) => (
            <Input
              {...control}
              data-autofocus
              value={name}
              placeholder="my-app"
              onChange={(event) => {
                setName(event.target.value);
                if (save.isError) save.reset();
              }}
            />
          )}
        </Field>
        <DialogFooter>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" loading={save.isPending}>
            {project ? "Rename" : "Create"}
          </Button>
        </DialogFooter>
      </form>
    </Dialog>
  );
}
