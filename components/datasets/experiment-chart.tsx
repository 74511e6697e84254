import { useRouter } from "next/navigation";
import { parseAsString, useQueryState } from "nuqs";
import { useMemo } from "react";
import { MetricPlot } from "@/components/charts/metric-plot";
import { PlotLegend } from "@/components/charts/plot-legend";
import type { Plot } from "@/components/charts/plot-model";
import { formatTime } from "@/components/format/times";
import { useKeyColor } from "@/components/ui/key-colors";
import { Select } from "@/components/ui/select";
import { clip } from "@/lib/base/text";
import { projectPath } from "@/lib/query/projects/paths";
import type { Experiments } from "./use-datasets";

const ALL = "all";
const MOST_LINES = 6;

export const columnName = ({ key, isSummary }: Experiments["columns"][number]) =>
  isSummary ? `${key} (summary)` : key;

/** Prefixed, so that no key can be mistaken for all of them. */
const choiceOf = (column: Experiments["columns"][number]) => `score:${columnName(column)}`;

export function ExperimentChart({ columns, experiments }: Experiments) {
  const router = useRouter();
  const colorOf = useKeyColor();
  const [asked, setAsked] = useQueryState("chart", parseAsString);
  const options = [
    { value: ALL, label: "All scores" },
    ...columns.map((column) => ({ value: choiceOf(column), label: columnName(column) })),
  ];
  // A score on another scale would flatten the rest.
  const shareAxis =
    columns.length <= MOST_LINES &&
    experiments.every(({ scores }) => scores.every((one) => Math.abs(one?.value ?? 0) <= 1));
  const chosen =
    (options.find(({ value }) => value === asked) ?? options[shareAxis ? 0 : 1])?.value ?? ALL;

  const plot = useMemo((): Plot => {
    const shown = columns.filter((column) => [ALL, choiceOf(column)].includes(chosen));
    return {
      metric: { kind: "score", key: shown[0]?.key ?? "", stat: "mean" },
      type: "line",
      steps: experiments.map(({ name, createdAt }) => ({
        tick: clip(name, 24),
        label: `${name}, ${formatTime(createdAt)}`,
      })),
      lines: shown.map((column, place) => ({
        name: columnName(column),
        // Composites share a colour, which only the first line can have.
        color: colorOf(column.key, column.composite && place === 0),
        dashed: column.isSummary,
        points: experiments.map(
          ({ scores }) => scores[columns.indexOf(column)] ?? { count: 0, value: null },
        ),
      })),
      mark: shown.length === 1 ? shown[0]?.passMark : null,
    };
  }, [columns, experiments, chosen, colorOf]);

  return (
    <section aria-label="Scores over time" className="shrink-0 rounded-lg border px-4 pt-3 pb-2">
      <div className="mb-2 flex flex-wrap items-center justify-between gap-2">
        <Select
          aria-label="Score to chart"
          className="max-w-64"
          value={chosen}
          options={options}
          onChange={setAsked}
        />
        <PlotLegend items={plot.lines} />
      </div>
      <div className="h-48">
        <MetricPlot
          plot={plot}
          label="Mean scores of each experiment"
          noun="trace"
          onOpen={({ step }) => experiments[step] && router.push(projectPath(experiments[step].id))}
        />
      </div>
    </section>
  );
}
