"use client";

import { History, RotateCw } from "lucide-react";
import { toast } from "sonner";
import { retryEvaluationsAction } from "@/app/projects/[id]/evaluators/online-actions";
import { useAction } from "@/components/data/use-action";
import { countOf, formatCost, formatCount } from "@/components/format/numbers";
import { subjectOf } from "@/components/format/scope";
import { Button } from "@/components/ui/button";
import { Segmented } from "@/components/ui/segmented";
import { Sheet, WIDE_SHEET } from "@/components/ui/sheet";
import { LOG_STATES } from "@/lib/features/evaluators/queue/outcome";
import type { RunningEvaluator } from "../kinds";
import { usePanels } from "../use-panels";
import { BackfillBar } from "./backfill-bar";
import { LogTable } from "./log-table";
import { RestNotice } from "./rest-notice";
import { formatTally, STATES } from "./states";

function describeSpent({ spent }: RunningEvaluator): string {
  if (spent?.total == null) return ". Its model has no price.";
  return `, for ${formatCost(spent.today)}. It has spent ${formatCost(spent.total)} in all.`;
}

function describeUsage(evaluator: RunningEvaluator): string | undefined {
  if (evaluator.type !== "judge" || !evaluator.today) return undefined;
  const { calls, inputTokens, outputTokens } = evaluator.today;
  const { dailyCap } = evaluator;
  const made =
    dailyCap === null
      ? countOf(calls, "call")
      : `${formatCount(calls)} of ${countOf(dailyCap, "call")}`;
  return `Today (UTC): ${made}, ${formatCount(inputTokens)} tokens in and ${formatCount(outputTokens)} out${describeSpent(evaluator)}`;
}

interface LogsPanelProps {
  evaluator: RunningEvaluator;
  onClose: () => void;
}

export function LogsPanel({ evaluator, onClose }: LogsPanelProps) {
  const [{ state }, open] = usePanels();
  const { id, projectId, name, type, counts, backfill } = evaluator;
  const retry = useAction(retryEvaluationsAction, {
    onSuccess: (count) => toast.success(`Queued ${countOf(count, subjectOf(evaluator))} again`),
  });
  const options = LOG_STATES.filter((value) => value !== "capped" || type === "judge").map(
    (value) => ({
      value,
      label: (
        <>
          {STATES[value].label}{" "}
          <span className="font-normal tabular-nums">{formatTally(counts[value])}</span>
        </>
      ),
    }),
  );
  const unscored = counts.failed + counts.capped;
  return (
    <Sheet
      title={`Logs of ${name}`}
      description={describeUsage(evaluator)}
      className={WIDE_SHEET}
      onClose={onClose}
    >
      <div className="flex min-h-0 flex-1 flex-col gap-3 p-5">
        <div className="flex flex-wrap items-center gap-2">
          <Segmented
            label="State"
            className="mr-auto"
            value={state ?? "all"}
            options={[{ value: "all" as const, label: "All" }, ...options]}
            onChange={(chosen) => open({ state: chosen === "all" ? null : chosen })}
          />
          {unscored > 0 && (
            <Button
              needs="editor"
              loading={retry.isPending}
              onClick={() => retry.mutate({ id, projectId })}
            >
              <RotateCw /> Retry {formatTally(unscored)}
            </Button>
          )}
          {!evaluator.isBorrowed && backfill?.state !== "running" && (
            <Button needs="editor" onClick={() => open({ backfill: id })}>
              <History /> Backfill
            </Button>
          )}
        </div>
        <RestNotice evaluator={evaluator} />
        <BackfillBar evaluator={evaluator} />
        <LogTable key={state} evaluator={evaluator} state={state} />
      </div>
    </Sheet>
  );
}
