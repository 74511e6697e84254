import {
  FolderInput,
  History,
  ListFilter,
  Pause,
  Pencil,
  Play,
  Trash2,
  TriangleAlert,
} from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { deleteAlertAction, pauseAlertAction } from "@/app/projects/[id]/alerts/actions";
import { useCan } from "@/components/access/person";
import { LeftOut } from "@/components/charts/left-out";
import { CopyToProject } from "@/components/config/copy-to-project";
import { useAction } from "@/components/data/use-action";
import { describeFilter } from "@/components/filters/describe";
import { countOf, MISSING } from "@/components/format/numbers";
import { nounOf } from "@/components/format/scope";
import { DeleteDialog } from "@/components/forms/delete-dialog";
import { Menu, MenuItem, MenuSeparator, MoreButton } from "@/components/ui/dropdown-menu";
import { ActionsTh, SkeletonRows, Table, Td, Th, Tr } from "@/components/ui/table";
import { describeRule, describeValue, minRunsOf } from "@/lib/features/alerts/rule";
import { windowRunsPath } from "@/lib/features/alerts/runs-path";
import type { Alert } from "@/lib/features/alerts/schema";
import { AlertStatus } from "./alert-state";

interface Handlers {
  onEdit: (id: string) => void;
  onLog: (id: string) => void;
}

const note = "flex items-center gap-1 text-muted-foreground text-xs";

export function AlertTable({ alerts, ...handlers }: Handlers & { alerts?: Alert[] }) {
  return (
    <Table aria-label="Alerts" className="table-fixed">
      <thead>
        <tr>
          <Th className="w-40">State</Th>
          <Th>Alert</Th>
          <Th className="w-44">Last window</Th>
          <Th className="w-56">Sends to</Th>
          <ActionsTh className="w-14" />
        </tr>
      </thead>
      <tbody>
        {!alerts && <SkeletonRows columns={5} />}
        {alerts?.map((alert) => (
          <AlertRow key={alert.id} alert={alert} {...handlers} />
        ))}
      </tbody>
    </Table>
  );
}

function LastWindow({ alert: { projectId, rule, reading, problem } }: { alert: Alert }) {
  if (!reading || problem) return <span className="text-muted-foreground">{MISSING}</span>;
  const { value, count } = reading;
  return (
    <Link
      href={windowRunsPath(projectId, rule, reading)}
      prefetch={false}
      className="block rounded-sm tabular-nums hover:text-accent"
    >
      <span className="block truncate font-medium">
        {value === null ? MISSING : describeValue(rule, value)}
      </span>
      <span className={note}>
        {rule.metric.kind === "count"
          ? `${nounOf(rule.scope)}${count === 1 ? "" : "s"}`
          : countOf(count, nounOf(rule.scope))}
        {count < minRunsOf(rule) && `, needs ${rule.minRuns}`}
      </span>
      {rule.metric.kind === "score" && (
        <LeftOut
          selection={{
            projectId,
            scope: rule.scope,
            filter: rule.filter,
            range: { from: reading.from, to: reading.to },
          }}
          scoreKey={rule.metric.key}
          beside={count}
          className="block truncate"
        />
      )}
    </Link>
  );
}

function AlertRow({ alert, onEdit, onLog }: Handlers & { alert: Alert }) {
  const { projectId, id, name, rule, channel, paused, problem, waiting } = alert;
  const [deleting, setDeleting] = useState(false);
  const [copying, setCopying] = useState(false);
  const pause = useAction(pauseAlertAction);
  const openAlert = useCan("editor") ? onEdit : onLog;
  const cellButton = "block w-full rounded-sm text-left hover:text-accent";
  return (
    <Tr className="*:py-2">
      <Td>
        <AlertStatus alert={alert} />
      </Td>
      <Td>
        <button type="button" className={cellButton} onClick={() => openAlert(id)}>
          <span className="block truncate font-medium">{name}</span>
          <span className={note}>
            <span className="truncate">{describeRule(rule)}</span>
            {rule.filter && <ListFilter className="ml-1 size-3" />}
            <span className="truncate">{describeFilter(rule.filter)}</span>
          </span>
          {problem && <span className="block truncate text-warning text-xs">{problem}</span>}
        </button>
      </Td>
      <Td>
        <LastWindow alert={alert} />
      </Td>
      <Td>
        <button type="button" title="Delivery log" className={cellButton} onClick={() => onLog(id)}>
          <span className="block truncate">
            {alert.destinationName} <span className="text-muted-foreground">{channel.host}</span>
          </span>
          {(alert.undelivered || waiting > 0) && (
            <span className="flex items-center gap-1 text-danger text-xs">
              <TriangleAlert className="size-3" />
              {waiting > 1 ? `${waiting} notices not delivered yet` : "Last notice not delivered"}
            </span>
          )}
        </button>
      </Td>
      <Td>
        <Menu trigger={<MoreButton label={`Actions for ${name}`} />}>
          <MenuItem needs="editor" onSelect={() => onEdit(id)}>
            <Pencil /> Edit
          </MenuItem>
          <MenuItem onSelect={() => onLog(id)}>
            <History /> Delivery log
          </MenuItem>
          <MenuItem
            needs="editor"
            onSelect={() => pause.mutate({ projectId, id, paused: !paused })}
          >
            {paused ? <Play /> : <Pause />} {paused ? "Resume" : "Pause"}
          </MenuItem>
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
            item={{ kind: "alerts", id, name }}
            onClose={() => setCopying(false)}
          />
        )}
        {deleting && (
          <DeleteDialog
            what={`“${name}”`}
            description="Its delivery log goes with it, and no more notices are sent."
            remove={() => deleteAlertAction({ projectId, id })}
            onClose={() => setDeleting(false)}
          />
        )}
      </Td>
    </Tr>
  );
}
