import Link from "next/link";
import type { ReactNode } from "react";
import { formatCost, formatCount, formatDuration } from "@/components/format/numbers";
import { Time } from "@/components/format/time";
import { Badge } from "@/components/ui/badge";
import { CopyButton } from "@/components/ui/copy-button";
import { threadPath } from "@/lib/features/threads/paths";
import type { RunDetail } from "@/lib/query/runs/replies";
import { RunIcon } from "./run-icon";

const STATUSES = {
  success: <Badge tone="success">Success</Badge>,
  error: <Badge tone="danger">Error</Badge>,
  pending: <Badge tone="warning">Running</Badge>,
};

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <div className="flex min-w-0 gap-1.5">
      <dt className="text-muted-foreground">{name}</dt>
      <dd className="truncate tabular-nums">{children}</dd>
    </div>
  );
}

/** `children` are controls for the end of the name's line. */
export function RunHeader({ run, children }: { run: RunDetail; children: ReactNode }) {
  return (
    <div className="flex shrink-0 flex-col gap-2 border-b px-5 py-3">
      <div className="flex flex-wrap items-center gap-2">
        <RunIcon runType={run.runType} className="size-6 rounded-md *:size-3.5" />
        <h3 title={run.name} className="max-w-fit grow basis-32 truncate font-semibold text-base">
          {run.name}
        </h3>
        {STATUSES[run.status]}
        <CopyButton text={run.id} label="Copy run ID" className="mr-auto w-auto px-1.5">
          ID
        </CopyButton>
        {children}
      </div>
      <dl className="flex flex-wrap gap-x-5 gap-y-1 text-xs">
        <Fact name="Type">{run.runType}</Fact>
        <Fact name="Started">
          <Time value={run.startTime} />
        </Fact>
        <Fact name="Latency">{formatDuration(run.latency)}</Fact>
        {run.threadId && (
          <Fact name="Thread">
            <Link
              href={threadPath(run.projectId, run.threadId)}
              title={run.threadId}
              className="block max-w-44 truncate rounded-sm text-accent hover:underline"
            >
              {run.threadId}
            </Link>
          </Fact>
        )}
        {run.model && <Fact name="Model">{run.model}</Fact>}
        {run.totalTokens !== null && (
          <Fact name="Tokens">
            {formatCount(run.totalTokens)}{" "}
            <span className="text-muted-foreground">
              ({formatCount(run.inputTokens)} in, {formatCount(run.outputTokens)} out)
            </span>
          </Fact>
        )}
        {run.totalCost !== null && <Fact name="Cost">{formatCost(run.totalCost)}</Fact>}
      </dl>
    </div>
  );
}
