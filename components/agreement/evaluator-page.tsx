"use client";

import { FileText, History, Pencil, RefreshCw } from "lucide-react";
import { Needs, useCan } from "@/components/access/person";
import { KINDS } from "@/components/evaluators/kinds";
import { PageTitle } from "@/components/evaluators/page-title";
import { RuleSummary, Status } from "@/components/evaluators/running-cells";
import { RunningPanels } from "@/components/evaluators/running-panels";
import { useEvaluators } from "@/components/evaluators/use-evaluators";
import { usePanels } from "@/components/evaluators/use-panels";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { KeyLabel } from "@/components/ui/key-chip";
import { Select } from "@/components/ui/select";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { KeyReport } from "./key-report";
import { useReportView } from "./use-report";

const VersionsSheet = deferred(async () => (await import("./versions-sheet")).VersionsSheet);

export function EvaluatorPage({ initial }: { initial: OnlineEvaluator }) {
  const [view, setView] = useReportView();
  const [, open] = usePanels();
  const canEdit = useCan("editor");
  const { data: all, error, isLoadingError, refetch } = useEvaluators(initial.projectId);
  const live = all?.filter((one) => one.kind !== "composite").find(({ id }) => id === initial.id);
  const evaluator = live ?? initial;
  const { id, projectId, name, type, keys, version } = evaluator;
  const { Icon, label, tone } = KINDS[type];
  const key = keys.find((one) => one === view.key) ?? keys[0];

  return (
    <div className="flex flex-col gap-3 px-5 py-4">
      <div className="flex min-h-14 items-start gap-2">
        <div className="mr-auto min-w-0 pr-4">
          <PageTitle projectId={projectId} name={name}>
            <Badge tone={tone}>
              <Icon /> {label}
            </Badge>
            <Badge>Version {version}</Badge>
          </PageTitle>
          {live && <RuleSummary evaluator={live} />}
        </div>
        {live && (
          <div className="-mt-1 shrink-0 pr-3">
            <Status evaluator={live} />
          </div>
        )}
        {key !== undefined && keys.length > 1 && (
          <Select
            aria-label="Feedback key"
            className="max-w-56"
            value={key}
            options={keys.map((value) => ({ value, label: <KeyLabel name={value} /> }))}
            onChange={(key) => setView({ key, given: null, reference: null })}
          />
        )}
        <Needs atLeast="editor">
          <Button
            disabled={live?.backfill?.state === "running"}
            onClick={() => open({ backfill: id })}
          >
            <RefreshCw className="text-muted-foreground" /> Backfill
          </Button>
        </Needs>
        <Button onClick={() => setView({ history: true })}>
          <History className="text-muted-foreground" /> History
        </Button>
        <Button variant={canEdit ? "primary" : "secondary"} onClick={() => open({ edit: id })}>
          {canEdit ? <Pencil /> : <FileText />} {canEdit ? "Edit" : "Definition"}
        </Button>
      </div>
      {isLoadingError && <ErrorState error={error} onRetry={refetch} />}
      {key === undefined ? (
        <EmptyState
          icon={<Icon />}
          title="It has given no score yet"
          description="Once it has, this page sets its scores against people's labels."
          className="rounded-lg border"
        />
      ) : (
        <KeyReport key={key} evaluator={evaluator} scoreKey={key} />
      )}
      {view.history && (
        <VersionsSheet evaluator={evaluator} onClose={() => setView({ history: null })} />
      )}
      {live && <RunningPanels evaluators={[live]} />}
    </div>
  );
}
