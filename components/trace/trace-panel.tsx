"use client";

import { parseAsStringLiteral, useQueryState } from "nuqs";
import { AddToDataset } from "@/components/datasets/add-to-dataset";
import { FormatContext } from "@/components/payload/prose";
import { TraceRetentionNote } from "@/components/retention/trace-retention";
import { AddToQueue } from "@/components/review/add-to-queue";
import { cn } from "@/components/ui/cn";
import { ErrorState } from "@/components/ui/error-state";
import { Segmented } from "@/components/ui/segmented";
import { Sheet } from "@/components/ui/sheet";
import { Skeleton } from "@/components/ui/skeleton";
import { toUuid } from "@/lib/base/ids";
import { NotHere } from "./not-here";
import { RunHeader } from "./run-header";
import { RunTree } from "./run-tree";
import { RunView } from "./run-view";
import { type Steps, TraceSteps } from "./trace-steps";
import { useRun, useTrace } from "./use-trace";

const FORMATS = [
  { value: "formatted", label: "Formatted" },
  { value: "plain", label: "Plain" },
  { value: "json", label: "JSON" },
] as const;

const formatParser = parseAsStringLiteral(FORMATS.map(({ value }) => value)).withDefault(
  "formatted",
);

function Loading() {
  return (
    <div role="status" aria-label="Loading" className="flex flex-col gap-4 p-5">
      <Skeleton className="w-1/3" />
      <Skeleton className="w-2/3" />
      <Skeleton className="w-1/2" />
    </div>
  );
}

interface TracePanelProps extends Steps {
  runId: string;
  onOpenRun: (runId: string) => void;
  onClose: () => void;
}

export function TracePanel({ runId, onOpenRun, onClose, ...steps }: TracePanelProps) {
  const id = toUuid(runId) ?? runId;
  const trace = useTrace(id);
  const run = useRun(id);
  const [format, setFormat] = useQueryState("payload", formatParser);

  function close() {
    void setFormat(null);
    onClose();
  }

  return (
    <Sheet
      title={
        <>
          Trace{" "}
          <span className="ml-1.5 font-mono font-normal text-muted-foreground text-xs">
            {run.data?.traceId}
          </span>
        </>
      }
      onClose={close}
      actions={
        <>
          {run.data && <TraceRetentionNote run={run.data} />}
          <TraceSteps {...steps} />
        </>
      }
      className="w-384"
    >
      {run.data === null && !run.isPlaceholderData ? (
        <NotHere runId={id} />
      ) : (
        <div className="flex min-h-0 flex-1">
          <div className="flex w-[29%] min-w-88 shrink-0 flex-col border-r">
            {trace.data ? (
              <RunTree runs={trace.data.runs} selectedId={id} onSelect={onOpenRun} />
            ) : trace.error ? (
              <ErrorState
                title="The trace could not be loaded"
                error={trace.error}
                onRetry={trace.refetch}
              />
            ) : (
              <Loading />
            )}
          </div>
          <div
            aria-busy={run.isPlaceholderData}
            className={cn(
              "flex min-w-0 flex-1 flex-col",
              run.isPlaceholderData && "opacity-50 transition-opacity delay-200",
            )}
          >
            {run.data ? (
              <>
                <RunHeader run={run.data}>
                  <AddToDataset variant="ghost" runs={{ runIds: [run.data.id] }} />
                  <AddToQueue
                    variant="ghost"
                    projectId={run.data.projectId}
                    fill={{ runIds: [run.data.id] }}
                  />
                  <Segmented
                    label="Show payloads as"
                    size="sm"
                    options={FORMATS}
                    value={format}
                    onChange={setFormat}
                  />
                </RunHeader>
                <FormatContext value={format}>
                  <RunView key={run.data.id} run={run.data} onOpenRun={onOpenRun} />
                </FormatContext>
              </>
            ) : run.error ? (
              <ErrorState
                title="The run could not be loaded"
                error={run.error}
                onRetry={run.refetch}
              />
            ) : (
              <Loading />
            )}
          </div>
        </div>
      )}
    </Sheet>
  );
}
