import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { SideMark } from "@/components/compare/side-mark";
import { fetchJson } from "@/components/data/fetch-json";
import { formatScore } from "@/components/format/numbers";
import { Score } from "@/components/format/score";
import { Payload } from "@/components/payload/payload";
import { type Steps, TraceSteps } from "@/components/trace/trace-steps";
import { useRun } from "@/components/trace/use-trace";
import { Button } from "@/components/ui/button";
import { ErrorState } from "@/components/ui/error-state";
import { KeyChip } from "@/components/ui/key-chip";
import { Select } from "@/components/ui/select";
import { Sheet, SheetBody, WIDE_SHEET } from "@/components/ui/sheet";
import { Skeleton } from "@/components/ui/skeleton";
import type { ExampleRow, PairQuery, Repetition } from "@/lib/features/compare/experiments/schema";
import type { SideName } from "@/lib/features/compare/schema";
import { examplePath } from "@/lib/query/datasets/paths";
import type { Example } from "@/lib/query/datasets/schema";

function Part({
  label,
  title = label,
  children,
}: {
  label: string;
  title?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={label} className="flex min-w-0 flex-1 basis-80 flex-col gap-2">
      <div className="flex min-h-8 items-center gap-2 font-semibold">{title}</div>
      {children}
    </section>
  );
}

const Text = ({ text, side }: { text?: string | null; side: "inputs" | "outputs" }) =>
  text ? (
    <Payload text={text} side={side} runType="chain" />
  ) : (
    <p className="text-muted-foreground">None</p>
  );

function RunOutput({ id }: { id: string }) {
  const { data: run, error, refetch, isPlaceholderData } = useRun(id);
  if (error && !run) return <ErrorState error={error} onRetry={refetch} />;
  if (!run || isPlaceholderData) return <Skeleton className="h-24" />;
  return (
    <>
      {run.error && (
        <pre className="wrap-anywhere line-clamp-12 whitespace-pre-wrap text-danger text-xs">
          {run.error}
        </pre>
      )}
      {(run.outputs || !run.error) && <Text text={run.outputs} side="outputs" />}
      <div className="flex flex-wrap gap-1.5">
        {run.scores.map(({ key, composite, value, passMark, gated }) => (
          <KeyChip key={key} name={key} composite={composite}>
            <Score {...{ value, passMark, gated }} />
          </KeyChip>
        ))}
      </div>
    </>
  );
}

interface OutputProps {
  side: SideName;
  runs: Repetition[];
  onOpenRun: (id: string) => void;
}

function Output({ side, runs, onOpenRun }: OutputProps) {
  const [chosen, setChosen] = useState<string>();
  const run = runs.find(({ id }) => id === chosen) ?? runs[0];
  const label = `Output of ${side.toUpperCase()}`;
  const options = runs.map(({ id, score }, index) => ({
    value: id,
    label: `Repetition ${index + 1} of ${runs.length}: ${formatScore(score)}`,
  }));
  const title = (
    <>
      <SideMark side={side} /> <span className="mr-auto">Output</span>
      {run && runs.length > 1 && (
        <Select
          aria-label="Repetition"
          className="h-7 font-normal"
          options={options}
          value={run.id}
          onChange={setChosen}
        />
      )}
      {run && (
        <Button size="sm" onClick={() => onOpenRun(run.id)}>
          Open trace
        </Button>
      )}
    </>
  );
  return (
    <Part {...{ label, title }}>
      {run ? (
        <RunOutput id={run.id} />
      ) : (
        <p className="text-muted-foreground">This experiment did not run it.</p>
      )}
    </Part>
  );
}

interface ExampleSheetProps extends Steps {
  datasetId: string;
  pair: PairQuery;
  row: ExampleRow;
  onOpenRun: (id: string) => void;
  onClose: () => void;
}

/** One example in full, with each experiment's output. */
export function ExampleSheet({
  datasetId,
  pair,
  row,
  onOpenRun,
  onClose,
  ...steps
}: ExampleSheetProps) {
  const params = { a: pair.a, b: pair.b, example: row.id };
  const { data, error, refetch } = useQuery({
    queryKey: ["experiment-pair", "example", params],
    queryFn: ({ signal }) => fetchJson("/api/ui/experiment-pair/example", { params, signal }),
  });
  const sides: SideName[] = pair.a ? ["a", "b"] : ["b"];
  const given = (example: Example | null, [input, reference]: [string, string]) => (
    <div className="flex flex-wrap gap-5">
      <Part label={input}>
        <Text text={example?.inputs} side="inputs" />
      </Part>
      <Part label={reference}>
        <Text text={example?.outputs} side="outputs" />
      </Part>
    </div>
  );
  const actions = (
    <>
      <Button asChild size="sm">
        <Link href={examplePath(datasetId, row.id)} prefetch={false}>
          Open in the dataset
        </Link>
      </Button>
      <TraceSteps {...steps} />
    </>
  );
  return (
    <Sheet title="Example" className={WIDE_SHEET} actions={actions} onClose={onClose}>
      <SheetBody className="flex flex-col gap-5">
        {!data &&
          (error ? <ErrorState error={error} onRetry={refetch} /> : <Skeleton className="h-24" />)}
        {data &&
          row.change === "edited" &&
          given(data.a, ["Input that A ran on", "Reference for A"])}
        {data &&
          given(
            row.b.runs.length > 0 ? data.b : data.a,
            row.change === "edited"
              ? ["Input that B ran on", "Reference for B"]
              : ["Input", "Reference"],
          )}
        <div className="flex flex-wrap gap-5">
          {sides.map((side) => (
            <Output key={side + row.id} side={side} runs={row[side].runs} onOpenRun={onOpenRun} />
          ))}
        </div>
      </SheetBody>
    </Sheet>
  );
}
