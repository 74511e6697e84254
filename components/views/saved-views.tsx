"use client";

import { useQuery } from "@tanstack/react-query";
import { Bookmark, Check, FolderInput, Pencil, Plus, Trash2 } from "lucide-react";
import { useRef, useState } from "react";
import {
  deleteViewAction,
  renameViewAction,
  saveViewAction,
} from "@/app/projects/[id]/view-actions";
import { Needs } from "@/components/access/person";
import { CopyToProject } from "@/components/config/copy-to-project";
import { fetchJson, projectApi } from "@/components/data/fetch-json";
import { useAction } from "@/components/data/use-action";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { NameDialog } from "@/components/forms/name-dialog";
import type { SetView, View } from "@/components/runs/use-view";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Popover, PopoverContent, PopoverTrigger } from "@/components/ui/popover";
import { Skeleton } from "@/components/ui/skeleton";
import { optionStyle } from "@/components/ui/styles";
import { parseRange, printRange } from "@/lib/base/time/range";
import type { SavedView, ViewDefinition } from "@/lib/features/saved-views/schema";

interface SavedViewsProps {
  projectId: string;
  view: View;
  setView: SetView;
}

type Task = { kind: "save" } | { kind: "rename" | "copy" | "delete"; saved: SavedView };

const row = cn(optionStyle, "min-w-0 text-left hover:bg-muted focus-visible:bg-muted");

export function SavedViews({ projectId, view, setView }: SavedViewsProps) {
  const [open, setOpen] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  const [task, setTask] = useState<Task>();
  const { data: views, error } = useQuery({
    queryKey: ["views", projectId],
    queryFn: ({ signal }) => fetchJson(projectApi(projectId, "views"), { signal }),
  });
  const { scope, filter, sort, sortKey, order, chart, bucket } = view;
  const range = printRange(view.range);
  const definition: ViewDefinition = { scope, range, filter, sort, sortKey, order, chart, bucket };
  const fields = Object.keys(definition) as (keyof ViewDefinition)[];
  const shown = views?.find((saved) => fields.every((f) => saved.definition[f] === definition[f]));

  const named = (name: string) => views?.find((saved) => saved.name === name);
  const close = () => setTask(undefined);
  const save = useAction(saveViewAction, { inlineError: true, onSuccess: close });
  const rename = useAction(renameViewAction, { inlineError: true, onSuccess: close });

  function start(next: Task) {
    setOpen(false);
    save.reset();
    rename.reset();
    // The dialog returns the focus to where it found it, and the popover is about to go.
    trigger.current?.focus();
    setTask(next);
  }

  return (
    <>
      <Popover open={open} onOpenChange={setOpen}>
        <PopoverTrigger asChild ref={trigger}>
          <Button aria-label={shown ? `Views: ${shown.name}` : "Views"} className="max-w-44">
            <Bookmark className={shown ? "fill-current text-accent" : "text-muted-foreground"} />
            <span className="truncate">{shown?.name ?? "Views"}</span>
          </Button>
        </PopoverTrigger>
        <PopoverContent aria-label="Saved views" className="flex w-80 flex-col p-1">
          {!views && !error && <Skeleton className="m-2" />}
          {error && <p className="p-2 text-danger">{error.message}</p>}
          {views?.length === 0 && (
            <p className="p-2 text-muted-foreground">
              A view keeps a filter, a time range and an order to come back to.
            </p>
          )}
          <ul className="max-h-80 overflow-y-auto">
            {views?.map((saved) => (
              <li key={saved.id} className="flex items-center">
                <button
                  type="button"
                  aria-pressed={saved === shown}
                  className={cn(row, "flex-1")}
                  onClick={() => {
                    setOpen(false);
                    void setView({
                      ...saved.definition,
                      range: parseRange(saved.definition.range),
                    });
                  }}
                >
                  <span className="min-w-0 flex-1 py-1">
                    <span className="block truncate">{saved.name}</span>
                    <span className="wrap-anywhere block text-warning text-xs">
                      {saved.problem}
                    </span>
                  </span>
                  {saved === shown && <Check className="text-accent" />}
                </button>
                <IconButton
                  needs="editor"
                  size="sm"
                  label={`Rename ${saved.name}`}
                  onClick={() => start({ kind: "rename", saved })}
                >
                  <Pencil />
                </IconButton>
                <IconButton
                  needs="editor"
                  size="sm"
                  label={`Copy ${saved.name} to project`}
                  onClick={() => start({ kind: "copy", saved })}
                >
                  <FolderInput />
                </IconButton>
                <IconButton
                  needs="editor"
                  size="sm"
                  label={`Delete ${saved.name}`}
                  onClick={() => start({ kind: "delete", saved })}
                >
                  <Trash2 />
                </IconButton>
              </li>
            ))}
          </ul>
          <Needs atLeast="editor">
            <hr className="-mx-1 my-1" />
            <button type="button" className={row} onClick={() => start({ kind: "save" })}>
              <Plus className="text-muted-foreground" /> Save this view…
            </button>
          </Needs>
        </PopoverContent>
      </Popover>
      {task?.kind === "save" && (
        <NameDialog
          title="Save this view"
          description="It keeps the filter, time range, order and chart that are on show."
          submitLabel="Save"
          action={save}
          hintFor={(name) => (named(name) ? "This replaces the view of that name." : undefined)}
          onSubmit={(name) => save.mutate({ projectId, name, definition, base: named(name) ?? {} })}
          onClose={close}
        />
      )}
      {task?.kind === "rename" && (
        <NameDialog
          title="Rename view"
          submitLabel="Rename"
          initial={task.saved.name}
          action={rename}
          onSubmit={(name, base) => rename.mutate({ projectId, id: task.saved.id, name, base })}
          onClose={close}
        />
      )}
      {task?.kind === "copy" && (
        <CopyToProject
          sources={[projectId]}
          item={{ kind: "views", id: task.saved.id, name: task.saved.name }}
          onClose={close}
        />
      )}
      {task?.kind === "delete" && (
        <DeleteDialog
          what={`“${task.saved.name}”`}
          description="Its runs are kept."
          remove={() => deleteViewAction({ projectId, id: task.saved.id })}
          onClose={close}
        />
      )}
    </>
  );
}
