import { ChevronLeft, ChevronRight, RotateCw, ScrollText } from "lucide-react";
import { useState } from "react";
import { retryEvaluationsAction } from "@/app/projects/[id]/evaluators/online-actions";
import { fetchJson } from "@/components/data/fetch-json";
import { useAction } from "@/components/data/use-action";
import { useLiveQuery } from "@/components/data/use-live-query";
import { formatDuration, MISSING } from "@/components/format/numbers";
import { TimeAgo } from "@/components/format/time";
import { Button, IconButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { ActionsTh, SkeletonRows, Table, TableFrame, Td, Th, Tr } from "@/components/ui/table";
import type { LogState } from "@/lib/features/evaluators/queue/outcome";
import type { LogEntry } from "@/lib/features/evaluators/replies";
import type { RunningEvaluator } from "../kinds";
import { describeTokens, OutcomeView, RunLink, StateBadge } from "./outcome-view";

function LogRow({ evaluator, entry }: { evaluator: RunningEvaluator; entry: LogEntry }) {
  const { state, runId, threadId, runName, time, seconds, attempts, version } = entry;
  const retry = useAction(retryEvaluationsAction);
  const isOld = version !== undefined && version !== evaluator.version;
  const remark = "text-muted-foreground text-xs";
  return (
    <Tr className="*:py-2.5 *:align-top">
      <Td>
        <StateBadge state={state} />
      </Td>
      <Td>
        <RunLink projectId={entry.projectId} result={entry} />
      </Td>
      <Td>
        <OutcomeView result={entry} isCode={evaluator.type === "code"} />
        {threadId && state === "queued" && !entry.reason && (
          <p className={remark}>It is scored once it has been idle.</p>
        )}
      </Td>
      <Td numeric>
        {formatDuration(seconds)}
        <p className={remark}>{describeTokens(entry)}</p>
        {attempts > 1 && <p className={remark}>{attempts} tries</p>}
      </Td>
      <Td className="pl-5 text-muted-foreground">
        {time ? <TimeAgo value={time} /> : MISSING}
        {isOld && <p className={remark}>Before an edit</p>}
      </Td>
      <Td className="px-0 pt-1.5!">
        {state !== "queued" && (
          <IconButton
            needs="editor"
            size="sm"
            label={`Score ${threadId ?? runName} again`}
            onClick={() => retry.mutate({ id: evaluator.id, runIds: [runId] })}
          >
            <RotateCw />
          </IconButton>
        )}
      </Td>
    </Tr>
  );
}

export function LogTable({
  evaluator,
  state,
}: {
  evaluator: RunningEvaluator;
  state: LogState | null;
}) {
  const [cursors, setCursors] = useState<string[]>([]);
  const params = { projectId: evaluator.projectId, state, cursor: cursors.at(-1) };
  const { data, error, refetch } = useLiveQuery(["logs", evaluator.id, params], (signal) =>
    fetchJson(`/api/ui/evaluators/${evaluator.id}/logs`, { params, signal }),
  );
  const next = data?.next;
  const isThreads = evaluator.scope === "threads";
  return (
    <>
      <TableFrame key={params.cursor} className="min-h-0">
        {error && !data ? (
          <ErrorState title="The logs could not be loaded" error={error} onRetry={refetch} />
        ) : data?.entries.length === 0 ? (
          <EmptyState
            icon={<ScrollText />}
            title={state ? "None in this state" : "No evaluations yet"}
            description={
              !state &&
              `${isThreads ? "Threads appear here as they get turns" : "New runs appear here as they finish"}. A backfill scores past ones.`
            }
          />
        ) : (
          <Table aria-label="Evaluations" aria-busy={!data} className="table-fixed">
            <thead>
              <tr>
                <Th className="w-30">State</Th>
                <Th className="w-[26%]">{isThreads ? "Thread" : "Run"}</Th>
                <Th>Result</Th>
                <Th numeric className="w-27">
                  Duration
                </Th>
                <Th className="w-33 pl-5">Finished</Th>
                <ActionsTh className="w-10" />
              </tr>
            </thead>
            <tbody>
              {data?.entries.map((entry) => (
                <LogRow key={entry.runId} evaluator={evaluator} entry={entry} />
              )) ?? <SkeletonRows columns={6} />}
            </tbody>
          </Table>
        )}
      </TableFrame>
      {(next || cursors.length > 0) && (
        <nav aria-label="Pages of the log" className="flex justify-end gap-2">
          <Button
            size="sm"
            disabled={cursors.length === 0}
            onClick={() => setCursors(cursors.slice(0, -1))}
          >
            <ChevronLeft /> Newer
          </Button>
          <Button size="sm" disabled={!next} onClick={() => next && setCursors([...cursors, next])}>
            Older <ChevronRight />
          </Button>
        </nav>
      )}
    </>
  );
}
