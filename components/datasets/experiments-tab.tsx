import { FlaskConical, GitCompareArrows, Plus } from "lucide-react";
import Link from "next/link";
import {
  parseAsArrayOf,
  parseAsBoolean,
  parseAsInteger,
  parseAsString,
  useQueryStates,
} from "nuqs";
import { countOf } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { LoadMore } from "@/components/ui/load-more";
import { Sheet, SheetBody } from "@/components/ui/sheet";
import { StaleNotice } from "@/components/ui/stale-notice";
import { TableFrame } from "@/components/ui/table";
import { experimentsPath } from "@/lib/query/datasets/paths";
import type { Dataset } from "@/lib/query/datasets/schema";
import { EvaluateGuide } from "./evaluate-guide";
import { ExperimentChart } from "./experiment-chart";
import { ExperimentTable } from "./experiment-table";
import { useExperiments } from "./use-datasets";

const PAGE_SIZE = 30;

const PARAMS = {
  picked: parseAsArrayOf(parseAsString).withDefault([]),
  limit: parseAsInteger.withDefault(PAGE_SIZE),
  guide: parseAsBoolean.withDefault(false),
};

export function ExperimentsTab({ dataset }: { dataset: Dataset }) {
  const [{ picked: asked, limit, guide }, setParams] = useQueryStates(PARAMS);
  const query = useExperiments(dataset.id, Math.max(1, limit));
  const { data } = query;
  if (query.isLoadingError) {
    return (
      <ErrorState
        title="Experiments could not be loaded"
        error={query.error}
        onRetry={query.refetch}
      />
    );
  }
  if (data?.total === 0) {
    return (
      <div className="mx-auto w-full max-w-2xl shrink-0 pb-8">
        <EmptyState
          icon={<FlaskConical />}
          title="No experiments yet"
          description="An experiment runs your application on this dataset's examples. It appears here as soon as it starts."
          className="pt-6 pb-8"
        />
        <EvaluateGuide datasetName={dataset.name} />
      </div>
    );
  }
  // Oldest first, which makes the older one the baseline.
  const picked = data?.experiments.map(({ id }) => id).filter((id) => asked.includes(id)) ?? [];
  const [a, b] = picked;
  const pick = (id: string, isPicked: boolean) => {
    const others = asked.filter((other) => other !== id && picked.includes(other));
    void setParams({ picked: isPicked ? [...others.slice(-1), id] : others });
  };
  return (
    <>
      {data && data.columns.length > 0 && <ExperimentChart {...data} />}
      <div className="flex shrink-0 flex-wrap items-center gap-2">
        <p className="font-medium">{data && countOf(data.total, "experiment")}</p>
        <p className="mr-auto text-muted-foreground">
          {!b && !!data && data.total > 1 && "Select two to compare them."}
        </p>
        <Button onClick={() => setParams({ guide: true })} aria-label="New experiment">
          <Plus /> Experiment
        </Button>
        {a && b ? (
          <Button asChild variant="primary">
            <Link href={experimentsPath(dataset.id, a, b)} prefetch={false}>
              <GitCompareArrows /> Compare
            </Link>
          </Button>
        ) : (
          <Button disabled variant="primary">
            <GitCompareArrows /> Compare
          </Button>
        )}
      </div>
      <TableFrame className="min-h-20">
        <ExperimentTable {...{ data, picked }} version={dataset.version} onPick={pick} />
        {data && data.total > data.experiments.length && (
          <LoadMore
            query={{
              isFetchingNextPage: query.isPlaceholderData,
              fetchNextPage: () => setParams({ limit: limit + PAGE_SIZE }),
            }}
          />
        )}
      </TableFrame>
      {data && <StaleNotice error={query.error} />}
      {guide && (
        <Sheet title="Run an experiment" onClose={() => setParams({ guide: null })}>
          <SheetBody>
            <EvaluateGuide datasetName={dataset.name} />
          </SheetBody>
        </Sheet>
      )}
    </>
  );
}
