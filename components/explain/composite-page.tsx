"use client";

import { History, Pencil, Sigma } from "lucide-react";
import { Needs } from "@/components/access/person";
import { CompareButton } from "@/components/compare/compare-button";
import { CompositeForm } from "@/components/composites/composite-form";
import { FormulaView } from "@/components/composites/formula-view";
import { HistorySheet } from "@/components/composites/history-sheet";
import { ScopeSwitch, useScope } from "@/components/composites/scope-switch";
import { AddToDashboard } from "@/components/dashboards/add-to-dashboard";
import { PageTitle } from "@/components/evaluators/page-title";
import { FilterBar } from "@/components/filters/filter-bar";
import { readFilter } from "@/components/filters/read-filter";
import { UnreadableFilter } from "@/components/filters/unreadable-filter";
import { TimeRangePicker } from "@/components/time/time-range-picker";
import { Button } from "@/components/ui/button";
import { ErrorState } from "@/components/ui/error-state";
import { Sheet, WIDE_SHEET } from "@/components/ui/sheet";
import { Skeleton } from "@/components/ui/skeleton";
import { StaleNotice } from "@/components/ui/stale-notice";
import { comparePath } from "@/lib/features/compare/paths";
import type { Composite } from "@/lib/query/scores/composite";
import { Sections } from "./sections";
import { useExplainView, useOverview } from "./use-explain";

export function CompositePage({ initial }: { initial: Composite }) {
  const [view, setView] = useExplainView();
  const { range, filter, panel } = view;
  const isReadable = !readFilter(filter).error;
  const query = useOverview(initial, view, isReadable);
  const composite = query.data?.overview.composite ?? initial;
  const { projectId, name, level } = composite;
  const scope = useScope(level);
  const close = () => setView({ panel: null });

  function body() {
    if (!isReadable) {
      return (
        <UnreadableFilter onClear={() => setView({ filter: null })} className="rounded-lg border" />
      );
    }
    if (query.data) return <Sections {...query.data} isStale={query.isPlaceholderData} />;
    if (query.error) return <ErrorState error={query.error} onRetry={query.refetch} />;
    return ["trend", "change"].map((key) => <Skeleton key={key} className="h-72 rounded-lg" />);
  }

  return (
    <div className="flex flex-col gap-3 px-5 py-4">
      <div className="flex items-start gap-2">
        <div className="mr-auto min-w-0 pr-4">
          <PageTitle
            projectId={projectId}
            name={name}
            icon={<Sigma className="stroke-[2.5] text-accent" />}
          />
          <FormulaView formula={composite} className="line-clamp-2 text-xs leading-5" />
        </div>
        <AddToDashboard
          chart={{
            projectId,
            scope,
            filter: isReadable ? filter : "",
            metric: { kind: "score", key: name },
          }}
        />
        <CompareButton
          href={comparePath(projectId, { key: name, range, filter: isReadable ? filter : "" })}
        />
        <Button onClick={() => setView({ panel: "history" })}>
          <History className="text-muted-foreground" /> History
        </Button>
        <Button needs="editor" variant="primary" onClick={() => setView({ panel: "edit" })}>
          <Pencil /> Edit
        </Button>
      </div>
      <div className="flex items-start gap-2">
        {level === "run" && <ScopeSwitch />}
        <FilterBar
          projectId={projectId}
          value={filter}
          onChange={(filter) => setView({ filter })}
          className="flex-1"
        />
        <TimeRangePicker
          value={range}
          onChange={(range) => setView({ range, before: null, after: null })}
        />
      </div>
      {query.data && <StaleNotice error={query.error} />}
      {body()}
      {panel === "history" && <HistorySheet composite={composite} onClose={close} />}
      {panel === "edit" && (
        <Needs atLeast="editor">
          <Sheet title="Edit composite score" className={WIDE_SHEET} onClose={close}>
            <CompositeForm
              key={composite.version}
              projectId={projectId}
              saved={composite}
              onClose={close}
            />
          </Sheet>
        </Needs>
      )}
    </div>
  );
}
