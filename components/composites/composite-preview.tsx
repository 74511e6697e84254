import { SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { Histogram } from "@/components/charts/histogram";
import { MetricPlot } from "@/components/charts/metric-plot";
import { PlotLegend } from "@/components/charts/plot-legend";
import type { Plot } from "@/components/charts/plot-model";
import { scorePlot } from "@/components/charts/score-plot";
import { formatCount } from "@/components/format/numbers";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { Skeleton } from "@/components/ui/skeleton";
import type { Preview, PreviewSide } from "@/lib/tuning/schema";
import { CoverageNote } from "./coverage-note";
import { Movers } from "./movers";
import { PreviewFigures } from "./preview-figures";
import type { PreviewState } from "./use-preview";

interface CompositePreviewProps {
  projectId: string;
  keys: string[];
  preview: PreviewState;
  /** What the draft is compared with. */
  baseline: string;
  isValid: boolean;
}

/** What an unsaved definition would do to the project's runs. */
export function CompositePreview({
  projectId,
  keys,
  preview,
  baseline,
  isValid,
}: CompositePreviewProps) {
  const { data, error, isCurrent, retry } = preview;
  const hasRuns = !!data && data.after.series.total.count > 0;

  function results() {
    if (error) return <ErrorState title="This cannot be previewed" error={error} onRetry={retry} />;
    if (!data) return isValid && <Skeleton className="h-96 rounded-lg" />;
    return (
      hasRuns && (
        <div
          className={cn(
            "flex flex-col gap-3 transition-opacity",
            !isCurrent && "opacity-60 delay-300",
            !isValid && "hidden",
          )}
        >
          <Results projectId={projectId} preview={data} baseline={baseline} />
        </div>
      )
    );
  }

  return (
    <section
      aria-label="Preview"
      aria-busy={isValid && !error && (!isCurrent || !data || !!data.sample)}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, by keyboard too
      tabIndex={0}
      className="relative flex w-[48%] shrink-0 flex-col gap-3 overflow-y-auto border-l bg-subtle p-5 -outline-offset-2 *:shrink-0"
    >
      <div className="flex h-5 items-center justify-between gap-2">
        <h3 className="font-medium">Preview on your runs</h3>
        {isValid && data?.sample && (
          <Badge tone="warning">Sample: the newest {formatCount(data.sample)} runs</Badge>
        )}
      </div>
      {results()}
      {keys.length === 0 ? (
        <EmptyState
          icon={<SlidersHorizontal />}
          title="Add a feedback key"
          description="You will see what the composite makes of past runs, as you move the weights."
        />
      ) : (
        <>
          {!isValid && (
            <p className="text-muted-foreground">Correct the marked fields to see the scores.</p>
          )}
          <section aria-label="Coverage" className="rounded-lg bg-surface">
            <CoverageNote projectId={projectId} keys={keys} />
          </section>
        </>
      )}
    </section>
  );
}

function Block({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className="flex flex-col gap-1.5 rounded-lg border bg-surface px-3.5 pt-2.5 pb-2">
      <div className="flex items-center justify-between gap-3">
        <h4 className="font-medium text-xs">{title}</h4>
        {aside}
      </div>
      {children}
    </div>
  );
}

function Results({
  projectId,
  preview,
  baseline,
}: {
  projectId: string;
  preview: Preview;
  baseline: string;
}) {
  const { before, after, edges, passMark, movers } = preview;
  const differs = movers.length > 0 || before.series.total.count !== after.series.total.count;
  const lineOf = ({ series }: PreviewSide) =>
    series.buckets.map(({ count, avg }) => ({ count, value: avg }));
  const old = {
    name: baseline,
    color: "var(--color-chart-5)",
    dashed: true,
    points: lineOf(before),
  };
  const own = { name: "This draft", color: "var(--color-chart-1)", points: lineOf(after) };
  const plot: Plot = {
    ...scorePlot(after.series),
    lines: differs ? [old, own] : [own],
    mark: passMark,
  };
  return (
    <>
      <PreviewFigures preview={preview} />
      <Block
        title={`Mean by ${after.series.bucket}`}
        aside={differs && <PlotLegend items={plot.lines} />}
      >
        <div className="-ml-4 h-28">
          <MetricPlot plot={plot} label="Mean score over time" noun="run" />
        </div>
      </Block>
      <Block title="Distribution">
        <Histogram
          {...{ edges, passMark }}
          counts={after.histogram}
          baseline={differs ? { name: baseline, counts: before.histogram } : undefined}
          className="h-22"
        />
      </Block>
      {movers.length > 0 && (
        <Block title="Runs that move most">
          <Movers {...{ projectId, movers, passMark }} />
        </Block>
      )}
    </>
  );
}
