import { Loaded } from "@/components/compare/comparison-view";
import { SideMark } from "@/components/compare/side-mark";
import { countOf, formatCount } from "@/components/format/numbers";
import { useSteps } from "@/components/runs/use-steps";
import { TracePanel } from "@/components/trace/deferred-panel";
import { deferred } from "@/components/ui/deferred";
import { EmptyState } from "@/components/ui/empty-state";
import { LoadMore } from "@/components/ui/load-more";
import { Segmented } from "@/components/ui/segmented";
import { Table, TableFrame, Th } from "@/components/ui/table";
import { sum } from "@/lib/base/collections";
import {
  CHANGES,
  type ExampleRows,
  type PairQuery,
} from "@/lib/features/compare/experiments/schema";
import { CHANGE_LABELS } from "./changes";
import { ExampleRow } from "./example-row";
import { useExampleRow, useExampleRows, usePairView } from "./use-pair";

const ExampleSheet = deferred(async () => (await import("./example-sheet")).ExampleSheet);

function describeUnpaired({
  lost = 0,
  unscored = 0,
  edited = 0,
  onlyA = 0,
  onlyB = 0,
}: ExampleRows["counts"]) {
  const examples = (count: number) => countOf(count, "example");
  return [
    onlyA > 0 && `The verdict leaves out ${examples(onlyA)} that only A ran.`,
    onlyB > 0 && `The verdict leaves out ${examples(onlyB)} that only B ran.`,
    edited > 0 &&
      `The verdict leaves out ${examples(edited)} whose input or reference was edited between the two.`,
    lost + unscored > 0 && `There is no score to compare for ${examples(lost + unscored)}.`,
  ].filter(Boolean);
}

interface ExamplesProps {
  datasetId: string;
  pair: PairQuery;
  passMark?: number | null;
}

export function Examples({ datasetId, pair, passMark }: ExamplesProps) {
  const [view, setView] = usePairView();
  const isPaired = !!pair.a;
  const show = isPaired ? view.show : null;
  const query = useExampleRows(pair, show);
  // A score that arrives between two pages may move a row from one to the next.
  const rows = [
    ...new Map(query.data?.pages.flatMap((page) => page.rows).map((row) => [row.id, row])).values(),
  ];
  const counts = query.data?.pages[0]?.counts ?? {};
  const listed = rows.find(({ id }) => id === view.example);
  const unlisted = useExampleRow(pair, query.data && !listed ? view.example : null);
  const open = listed ?? unlisted;
  const more = async () => (await query.fetchNextPage()).data?.pages.at(-1)?.rows;
  const step = (example: string) => void setView({ example }, { history: "replace" });
  const steps = useSteps(rows, view.example, step, query.hasNextPage ? more : undefined);
  const openRun = (run: string | null) => void setView({ run });

  const kinds = CHANGES.filter((change) => counts[change] || change === show).map((change) => ({
    value: change,
    label: `${CHANGE_LABELS[change].label} (${formatCount(counts[change] ?? 0)})`,
  }));
  const all = { value: "all", label: `All (${formatCount(sum(Object.values(counts)))})` } as const;

  const table = (
    <TableFrame>
      <Table aria-label="Examples" className="min-w-3xl table-fixed">
        <thead>
          <tr>
            <Th>Input</Th>
            <Th>Reference</Th>
            {isPaired && (
              <Th className="w-[26%] border-l">
                <SideMark side="a" /> <span className="ml-1">Output and score</span>
              </Th>
            )}
            <Th className={isPaired ? "w-[26%] border-l" : "w-[40%] border-l"}>
              {isPaired && <SideMark side="b" />} <span className="ml-1">Output and score</span>
            </Th>
            {isPaired && (
              <Th numeric className="w-34 border-l">
                Change
              </Th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <ExampleRow
              key={row.id}
              {...{ row, isPaired, passMark }}
              onOpen={() => setView({ example: row.id })}
            />
          ))}
        </tbody>
      </Table>
      {query.hasNextPage && <LoadMore query={query} />}
    </TableFrame>
  );

  return (
    <section aria-label="Examples" className="flex flex-col gap-2">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <h3 className="font-semibold">Examples</h3>
        {isPaired && kinds.length > 0 && (
          <Segmented
            label="Show"
            size="sm"
            className="max-w-full overflow-x-auto"
            options={[all, ...kinds]}
            value={show ?? "all"}
            onChange={(chosen) => setView({ show: chosen === "all" ? null : chosen })}
          />
        )}
        <p className="text-muted-foreground text-xs">
          {isPaired ? describeUnpaired(counts).join(" ") : "The worst come first."}
        </p>
      </div>
      <Loaded query={query}>
        {() =>
          rows.length > 0 ? (
            table
          ) : (
            <EmptyState
              title={show ? "No example is of this kind" : "No example has been run yet"}
              description={
                show
                  ? "Choose All to see the others."
                  : "Rows appear here as the experiment's runs arrive."
              }
              className="rounded-lg border"
            />
          )
        }
      </Loaded>
      {open && !view.run && (
        <ExampleSheet
          {...{ datasetId, pair, ...steps }}
          row={open}
          onOpenRun={openRun}
          onClose={() => setView({ example: null })}
        />
      )}
      {view.run && (
        <TracePanel runId={view.run} onOpenRun={openRun} onClose={() => openRun(null)} />
      )}
    </section>
  );
}
