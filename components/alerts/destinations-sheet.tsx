import { Pencil, Plus, Send, Trash2 } from "lucide-react";
import { useState } from "react";
import {
  allowDestinationAction,
  deleteDestinationAction,
} from "@/app/projects/[id]/alerts/actions";
import { useAction } from "@/components/data/use-action";
import { formatCount } from "@/components/format/numbers";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { Sheet, SheetBody } from "@/components/ui/sheet";
import { ActionsTh, SkeletonRows, Table, TableFrame, Td, Th, Tr } from "@/components/ui/table";
import type { Destination } from "@/lib/features/alerts/schema";
import { DestinationDialog } from "./destination-dialog";
import { useDestinations } from "./use-destinations";

type Task = { kind: "edit"; saved?: Destination } | { kind: "delete"; saved: Destination };

export function DestinationsSheet(props: { projectId: string; onClose: () => void }) {
  const { projectId, onClose } = props;
  const { data, error, isLoadingError, refetch } = useDestinations(projectId);
  const [task, setTask] = useState<Task>();
  const close = () => setTask(undefined);
  const allow = useAction(allowDestinationAction);
  return (
    <Sheet
      title="Destinations"
      description="Editors and config files can send a project's alerts only where you allow it."
      actions={
        <Button aria-label="New destination" onClick={() => setTask({ kind: "edit" })}>
          <Plus /> Destination
        </Button>
      }
      onClose={onClose}
    >
      <SheetBody>
        <TableFrame>
          {isLoadingError ? (
            <ErrorState title="Destinations could not be loaded" error={error} onRetry={refetch} />
          ) : data?.length === 0 ? (
            <EmptyState
              icon={<Send />}
              title="No destinations yet"
              description="An address that you type into an alert is kept here under a name, for other alerts to use."
            />
          ) : (
            <Table aria-label="Destinations" className="table-fixed">
              <thead>
                <tr>
                  <Th>Name</Th>
                  <Th className="w-20">Alerts</Th>
                  <Th className="w-30">Allowed here</Th>
                  <ActionsTh className="w-24" />
                </tr>
              </thead>
              <tbody>
                {!data && <SkeletonRows columns={4} />}
                {data?.map((saved) => (
                  <Tr key={saved.id} className="*:py-2">
                    <Td>
                      <span className="block truncate font-medium">{saved.name}</span>
                      <span className="block truncate text-muted-foreground text-xs">
                        {saved.host}
                      </span>
                    </Td>
                    <Td className="tabular-nums">{formatCount(saved.usedIn.length)}</Td>
                    <Td>
                      <Checkbox
                        aria-label={`Allow ${saved.name} in this project`}
                        checked={saved.projectIds.includes(projectId)}
                        disabled={saved.usedIn.includes(projectId)}
                        onCheckedChange={(checked) =>
                          allow.mutate({ id: saved.id, projectId, isAllowed: checked === true })
                        }
                      />
                    </Td>
                    <Td>
                      <IconButton
                        size="sm"
                        label={`Edit ${saved.name}`}
                        onClick={() => setTask({ kind: "edit", saved })}
                      >
                        <Pencil />
                      </IconButton>
                      <IconButton
                        size="sm"
                        label={`Delete ${saved.name}`}
                        onClick={() => setTask({ kind: "delete", saved })}
                      >
                        <Trash2 />
                      </IconButton>
                    </Td>
                  </Tr>
                ))}
              </tbody>
            </Table>
          )}
        </TableFrame>
      </SheetBody>
      {task?.kind === "edit" && (
        <DestinationDialog projectId={projectId} saved={task.saved} onClose={close} />
      )}
      {task?.kind === "delete" && (
        <DeleteDialog
          what={`“${task.saved.name}”`}
          description="Its address and secret are erased. A config file that names it can no longer be applied."
          remove={() => deleteDestinationAction(task.saved.id)}
          onClose={close}
        />
      )}
    </Sheet>
  );
}
