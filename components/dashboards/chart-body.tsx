import { useRouter } from "next/navigation";
import { useMemo } from "react";
import { ChartNote } from "@/components/charts/chart-note";
import { LeftOut } from "@/components/charts/left-out";
import { MetricPlot } from "@/components/charts/metric-plot";
import { printSplit } from "@/components/charts/split-picker";
import { useVersionMarks } from "@/components/charts/use-version-marks";
import { CompareButton } from "@/components/compare/compare-button";
import { firstGroups } from "@/components/compare/split-groups";
import { nounOf } from "@/components/format/scope";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { useKeyColor } from "@/components/ui/key-colors";
import { Skeleton } from "@/components/ui/skeleton";
import { StaleNotice } from "@/components/ui/stale-notice";
import { narrowRange, type Period, type TimeRange } from "@/lib/base/time/range";
import { isByLabel, splitName } from "@/lib/features/charts/metric";
import { runsBehind } from "@/lib/features/charts/runs-behind";
import type { ChartData } from "@/lib/features/charts/schema";
import { comparePath } from "@/lib/features/compare/paths";
import type { Chart } from "@/lib/features/dashboards/schema";
import { countedIn, describeLeftOut, toPlot } from "./chart-plot";
import { titleOf } from "./chart-title";
import { BigNumber, Legend, RankedTotals } from "./chart-totals";
import { useChart } from "./use-chart";

interface ChartBodyProps {
  chart: Chart;
  range: TimeRange;
  onZoom?: (period: Period) => void;
  /** Opens runs in a new tab, which keeps what is being edited. */
  target?: "_blank";
}

function whyEmpty({ metric, scope, filter, split }: Chart, data: ChartData): string {
  const runs = `${filter ? "matching " : ""}${nounOf(scope)}`;
  if (split && data.leftOut.runsWithout > 0) return `No ${runs} has a ${splitName(split)}.`;
  if (data.unpriced)
    return `No ${runs} in this period has a known cost. An admin can add prices in Settings.`;
  if (metric.kind === "count" || metric.kind === "errorRate") return `No ${runs}s in this period.`;
  if (metric.kind === "label") return `No ${runs} in this period has a label under ${metric.key}.`;
  if (metric.kind === "coverage") return `No ${runs} in this period has a part of ${metric.key}.`;
  const what = metric.kind === "score" ? "this score" : `a record of its ${metric.kind}`;
  return `No ${runs} in this period has ${what}.`;
}

/** Fills a column. */
export function ChartBody(props: ChartBodyProps) {
  const { chart, range, target } = props;
  const { data, error, isPlaceholderData, refetch } = useChart(chart, range);
  if (!data) {
    if (!error) return <Skeleton className="h-auto flex-1" />;
    return (
      <ChartNote alert>
        {error.message}
        <Button size="sm" className="text-foreground" onClick={() => refetch()}>
          Try again
        </Button>
      </ChartNote>
    );
  }
  const isNumber = chart.type === "number";
  const isSplit = !!chart.split || isByLabel(chart.metric);
  const empty = data.lines.every(({ total }) => total.count === 0);
  if (empty && (!isNumber || isSplit)) return <ChartNote>{whyEmpty(chart, data)}</ChartNote>;
  const Totals = isNumber ? (isSplit ? RankedTotals : BigNumber) : Legend;
  return (
    <div
      aria-busy={isPlaceholderData}
      className={cn(
        "flex min-h-0 flex-1 flex-col gap-1 transition-opacity",
        isPlaceholderData && "pointer-events-none opacity-50 delay-150",
      )}
    >
      {!isNumber && <TimePlot {...props} data={data} />}
      <Totals {...{ chart, data, target }} />
      <p className="text-muted-foreground text-xs empty:hidden">{describeLeftOut(chart, data)}</p>
      {chart.metric.kind === "score" && (
        <div className="flex items-center gap-2 empty:hidden">
          <LeftOut
            selection={{
              projectId: chart.projectId,
              scope: chart.scope,
              filter: chart.filter,
              range,
            }}
            scoreKey={chart.metric.key}
            beside={data.lines.map(({ total }) => total)}
            className="truncate"
          />
          {!target && <CompareLines {...{ chart, data, range }} />}
        </div>
      )}
      <StaleNotice error={error} />
    </div>
  );
}

/** Leads from a split score to a verdict on its two largest groups. */
function CompareLines({ chart, data, range }: ChartBodyProps & { data: ChartData }) {
  const { projectId, metric, split, filter } = chart;
  if (!split || metric.kind !== "score" || data.lines.length < 2) return null;
  const names = data.lines
    .toSorted((a, b) => b.total.count - a.total.count)
    .flatMap(({ name }) => name ?? []);
  const link = {
    key: metric.key,
    range,
    filter,
    by: printSplit(split),
    ...firstGroups(split, names),
  };
  return (
    <CompareButton
      size="sm"
      variant="ghost"
      className="-mr-2 ml-auto h-6"
      href={comparePath(projectId, link)}
    />
  );
}

function TimePlot({ chart, data, onZoom, target }: ChartBodyProps & { data: ChartData }) {
  const router = useRouter();
  const colorOf = useKeyColor();
  const key = "key" in chart.metric ? chart.metric.key : undefined;
  const marks = useVersionMarks(chart.projectId, key, data);
  const plot = useMemo(() => toPlot(chart, data, colorOf), [chart, data, colorOf]);
  const periodOf = (first: number, last: number) =>
    narrowRange(data.period, { from: data.buckets[first]?.start, to: data.buckets[last]?.end });
  return (
    <div className="-ml-2 grid min-h-44 flex-1">
      <MetricPlot
        plot={plot}
        marks={marks}
        label={`${titleOf(chart)}, by ${data.bucket}`}
        noun={countedIn(chart, data)}
        onZoom={onZoom && ((first, last) => onZoom(periodOf(first, last)))}
        onOpen={({ step, line }) => {
          const path = runsBehind(chart, periodOf(step, step), plot.lines[line]?.name);
          if (target) window.open(path, target);
          else router.push(path);
        }}
      />
    </div>
  );
}
