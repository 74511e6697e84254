"use client";

import { FolderInput, Pencil, Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useState } from "react";
import { deleteQueueAction } from "@/app/review/actions";
import { useCan } from "@/components/access/person";
import { CopyToProject } from "@/components/config/copy-to-project";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { PageHeader, PageMain } from "@/components/shell/page";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator, MoreButton } from "@/components/ui/dropdown-menu";
import { Segmented } from "@/components/ui/segmented";
import { QUEUES_PATH } from "@/lib/features/review/paths";
import type { QueueView } from "@/lib/features/review/schema";
import { projectPath } from "@/lib/query/projects/paths";
import { AddRunsDialog } from "./add-runs-dialog";
import { ItemTable } from "./item-table";
import { EditQueueSheet } from "./queue-sheet";
import { ReviewScreen } from "./review-screen";
import { useQueue } from "./use-queues";

const VIEWS = [
  { value: "review", label: "Review" },
  { value: "items", label: "Items" },
] as const;

const viewParser = parseAsStringLiteral(VIEWS.map(({ value }) => value)).withDefault("review");

export function QueuePage({ initial }: { initial: QueueView }) {
  const queue = useQueue(initial);
  const { id, name, projectId } = queue;
  const router = useRouter();
  const mayReview = useCan("editor");
  const [view, setView] = useQueryState("view", viewParser);
  const [dialog, setDialog] = useState<"add" | "edit" | "copy" | "delete">();
  const close = () => setDialog(undefined);
  const addRuns = projectId && (
    <Button needs="editor" onClick={() => setDialog("add")}>
      <Plus /> Add runs
    </Button>
  );
  return (
    <>
      <PageHeader
        title={name}
        parents={[{ href: QUEUES_PATH, label: "Review" }]}
        actions={
          <>
            {mayReview && (
              <Segmented label="Show" options={VIEWS} value={view} onChange={setView} />
            )}
            {projectId && (
              <Button asChild>
                <Link href={`${projectPath(projectId)}/evaluators`} prefetch={false}>
                  Evaluators
                </Link>
              </Button>
            )}
            {addRuns}
            <Menu
              trigger={
                <MoreButton needs="editor" variant="secondary" label={`Actions for ${name}`} />
              }
            >
              <MenuItem onSelect={() => setDialog("edit")}>
                <Pencil /> Edit
              </MenuItem>
              {projectId && (
                <MenuItem onSelect={() => setDialog("copy")}>
                  <FolderInput /> Copy to project
                </MenuItem>
              )}
              <MenuSeparator />
              <MenuItem danger onSelect={() => setDialog("delete")}>
                <Trash2 /> Delete
              </MenuItem>
            </Menu>
          </>
        }
      >
        {queue.sample && <Badge tone="info">Random sample</Badge>}
        {queue.reviewers > 1 && <Badge>{queue.reviewers} reviewers each</Badge>}
      </PageHeader>
      <PageMain>
        {mayReview && view === "review" ? (
          <ReviewScreen {...{ queue, addRuns }} />
        ) : (
          <ItemTable queue={queue} />
        )}
      </PageMain>
      {dialog === "add" && projectId && (
        <AddRunsDialog projectId={projectId} queue={queue} onClose={close} />
      )}
      {dialog === "edit" && <EditQueueSheet queue={queue} onClose={close} />}
      {dialog === "copy" && projectId && (
        <CopyToProject sources={[projectId]} item={{ kind: "queues", id, name }} onClose={close} />
      )}
      {dialog === "delete" && (
        <DeleteDialog
          leavesPage
          what={`“${name}”`}
          description={`Its labels stay on their runs.${queue.sample ? " The corrected mean can no longer use its sample." : ""}`}
          remove={() => deleteQueueAction(id)}
          onDeleted={() => router.replace(QUEUES_PATH)}
          onClose={close}
        />
      )}
    </>
  );
}
