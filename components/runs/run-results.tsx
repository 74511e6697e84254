import { useQueryClient } from "@tanstack/react-query";
import { ArrowUp } from "lucide-react";
import { useCallback, useMemo, useRef, useState } from "react";
import { type RunSelection, useSeries } from "@/components/charts/use-series";
import { useLiveRefresh } from "@/components/data/use-live-refresh";
import { AddToDataset } from "@/components/datasets/add-to-dataset";
import { ExportMenu } from "@/components/export/export-menu";
import { countOf, formatCount } from "@/components/format/numbers";
import { nounOf } from "@/components/format/scope";
import { ImportButton } from "@/components/import/import-button";
import { AddToQueue } from "@/components/review/add-to-queue";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { ErrorState } from "@/components/ui/error-state";
import { LoadMore } from "@/components/ui/load-more";
import { Skeleton } from "@/components/ui/skeleton";
import { StaleNotice } from "@/components/ui/stale-notice";
import { TableFrame } from "@/components/ui/table";
import { DeleteTraces } from "./delete-traces";
import { NoMatches } from "./no-matches";
import { RunTable } from "./run-table";
import { RunsTrend, type Wait } from "./runs-trend";
import { orderColumns } from "./score-columns";
import { SearchProgress } from "./search-progress";
import { usePicked } from "./use-picked";
import type { RunList } from "./use-runs";
import type { SetView, View } from "./use-view";

interface RunResultsProps {
  selection: RunSelection;
  list: RunList;
  view: View;
  setView: SetView;
}

/** Why the totals are not being read. */
function waitOf({ query, search }: RunList): Wait {
  if (query.isPlaceholderData) return "starting";
  return search.reached ? "searching" : "empty";
}

export function RunResults({ selection, list, view, setView }: RunResultsProps) {
  const { query, runs, search, holdsTotals, columns } = list;
  const { filter, chart } = view;
  const noun = nounOf(view.scope);
  const client = useQueryClient();
  const frame = useRef<HTMLDivElement>(null);
  const subject = JSON.stringify(selection);
  const { picked, pick, clear } = usePicked(subject);
  const counting = useSeries(selection, {}, !holdsTotals);
  const total = counting.isPlaceholderData ? undefined : counting.data?.total.count;

  // Rows hold still while the viewer is working with them. The count and the chart go on.
  const [scrolledIn, setScrolledIn] = useState<string>();
  if (scrolledIn && scrolledIn !== subject) setScrolledIn(undefined);
  const isLongSearch = search.passed > 0;
  const held =
    !view.live || scrolledIn === subject || picked.size > 0 || !!view.run || isLongSearch;
  const [listed, setListed] = useState(total);
  if (listed !== total && !(held && listed !== undefined && (total ?? 0) > listed))
    setListed(total);
  const unlisted = (total ?? 0) - (listed ?? 0);

  useLiveRefresh(view.live, () =>
    Promise.all([
      client.refetchQueries({ queryKey: ["series"], type: "active" }, { cancelRefetch: false }),
      !held && query.refetch({ cancelRefetch: false }),
    ]),
  );

  function showNew() {
    frame.current?.scrollTo({ top: 0 });
    setListed(total);
    void query.refetch();
  }

  const scores = useMemo(
    () => orderColumns(columns ?? [], { filter, chart }),
    [columns, filter, chart],
  );
  const open = useCallback((run: string) => setView({ run }), [setView]);
  const failure = query.data && (query.error ?? counting.error);

  return (
    <>
      {!query.isLoadingError && (
        <div className="h-[clamp(10rem,24vh,15rem)] shrink-0">
          {columns ? (
            <RunsTrend
              {...{ selection, columns, view, setView }}
              waiting={holdsTotals && waitOf(list)}
            />
          ) : (
            <Skeleton className="h-full rounded-lg" />
          )}
        </div>
      )}
      <div className="-my-1 flex h-7 shrink-0 items-center gap-2 pl-0.5">
        <p data-testid="match-count" className="font-medium tabular-nums">
          {total !== undefined && countOf(total, noun)}
        </p>
        {picked.size > 0 && (
          <>
            <p className="mr-1 text-muted-foreground">· {formatCount(picked.size)} selected</p>
            <AddToQueue projectId={selection.projectId} fill={{ runIds: [...picked.keys()] }} />
            <AddToDataset runs={{ runIds: [...picked.keys()] }} />
            <DeleteTraces
              projectId={selection.projectId}
              traceIds={[...new Set(picked.values())]}
              onDeleted={clear}
            />
            <Button size="sm" variant="ghost" onClick={clear}>
              Clear selection
            </Button>
          </>
        )}
        <div className="ml-auto flex items-center gap-2">
          <StaleNotice error={failure ?? null} />
          {unlisted > 0 && (
            <Button size="sm" className="text-accent" onClick={showNew}>
              <ArrowUp />
              Show {countOf(unlisted, `new ${noun}`)}
            </Button>
          )}
          <div className="flex">
            {picked.size === 0 && (
              <>
                <AddToDataset variant="ghost" runs={{ selection, total }} />
                <AddToQueue variant="ghost" projectId={selection.projectId} fill={selection} />
              </>
            )}
            <ImportButton size="sm" variant="ghost" />
            <ExportMenu selection={selection} />
          </div>
        </div>
      </div>
      <TableFrame
        key={subject}
        ref={frame}
        aria-busy={query.isPending || query.isPlaceholderData}
        onScroll={({ currentTarget: scroller }) => {
          setScrolledIn(scroller.scrollTop ? subject : undefined);
          // Draws the edge of the pinned columns.
          scroller.toggleAttribute("data-aside", scroller.scrollLeft > 0);
        }}
        className={cn(
          "isolate min-h-0 scroll-pt-10 scroll-pl-60 [&_tbody]:transition-opacity",
          query.isPlaceholderData && "[&_tbody]:opacity-50 [&_tbody]:delay-150",
        )}
      >
        {query.isLoadingError ? (
          <ErrorState error={query.error} onRetry={query.refetch} />
        ) : query.isSuccess && runs.length === 0 && !query.isPlaceholderData ? (
          !search.reached && <NoMatches view={view} setView={setView} />
        ) : (
          <RunTable
            {...{ runs, scores, view, picked }}
            onPick={pick}
            onOpen={open}
            onSort={(sorting) => {
              frame.current?.scrollTo({ top: 0 });
              void setView(sorting);
            }}
          />
        )}
        <SearchProgress search={search} noun={noun} />
        {query.hasNextPage && !search.reached && (
          <LoadMore query={query}>
            <span className="text-muted-foreground text-xs">{formatCount(runs.length)} shown</span>
          </LoadMore>
        )}
      </TableFrame>
    </>
  );
}
