import { useQuery } from "@tanstack/react-query";
import { parseAsBoolean, parseAsString, useQueryStates } from "nuqs";
import { fetchJson, projectApi } from "@/components/data/fetch-json";
import { Card } from "@/components/explain/card";
import { readNumber } from "@/components/format/read-number";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { Select } from "@/components/ui/select";
import { Skeleton } from "@/components/ui/skeleton";
import type { Source } from "@/lib/features/review/schema";
import { FIRST_SAMPLE, SampleButton } from "./sample-button";
import { SampleResult } from "./sample-result";
import { REFRESH_MS } from "./use-report";

const PARAMS = { sample: parseAsString, rate: parseAsBoolean, mark: parseAsString };

const FIGURES = [
  { value: "mean", label: "Mean" },
  { value: "rate", label: "Pass rate" },
] as const;

interface CorrectedCardProps {
  projectId: string;
  scoreKey: string;
  /** What gave the score. */
  noun: string;
  /** The runs that a new sample is drawn from. */
  selection: Source;
  passMark?: number | null;
  /** Its mean is its pass rate. */
  isBoolean?: boolean;
  className?: string;
}

export function CorrectedCard(props: CorrectedCardProps) {
  const { projectId, scoreKey: key, noun, selection, isBoolean } = props;
  const [view, setView] = useQueryStates(PARAMS);
  const mark = view.mark ?? `${props.passMark ?? 0.5}`;
  const isRate = !!view.rate && !isBoolean;
  const isValid = !isRate || Number.isFinite(readNumber(mark));
  const params = { key, queueId: view.sample, passMark: isRate ? readNumber(mark) : undefined };
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ["correction", projectId, params],
    queryFn: ({ signal }) => fetchJson(projectApi(projectId, "correction"), { params, signal }),
    enabled: isValid,
    placeholderData: (previous) => previous,
    refetchInterval: 4 * REFRESH_MS,
  });
  const { shown, samples = [], keys = [] } = data ?? {};
  const fresh = keys.length > 0 && (
    <SampleButton
      variant={shown ? "ghost" : "secondary"}
      sample={{ projectId, keys, having: key, selection }}
    >
      {shown ? "New sample" : `Label ${FIRST_SAMPLE} at random`}
    </SampleButton>
  );
  const controls = (shown || isRate) && (
    <div className="flex min-w-0 items-center gap-2">
      {shown && samples.length > 1 && (
        <Select
          aria-label="Sample"
          className="h-7 min-w-0 max-w-52 text-xs"
          value={shown.queueId}
          options={samples.map(({ queueId, name }, at) => ({
            value: queueId,
            label: `${samples.length - at}. ${name}`,
          }))}
          onChange={(sample) => setView({ sample })}
        />
      )}
      {!isBoolean && (
        <Segmented
          size="sm"
          label="Figure"
          options={FIGURES}
          value={isRate ? "rate" : "mean"}
          onChange={(figure) => setView({ rate: figure === "rate" || null })}
        />
      )}
      {isRate && (
        <span className="flex items-center gap-1 text-muted-foreground">
          ≥
          <Input
            aria-label="Pass mark"
            aria-invalid={!isValid}
            inputMode="decimal"
            className="h-7 w-16 text-foreground"
            value={mark}
            onChange={(event) => setView({ mark: event.target.value })}
          />
        </span>
      )}
    </div>
  );

  function body() {
    if (!isValid) return <FieldError>Enter a number as the pass mark.</FieldError>;
    if (error) {
      return (
        <div className="flex items-center gap-3">
          <FieldError>{error.message}</FieldError>
          <Button size="sm" onClick={() => refetch()}>
            Try again
          </Button>
        </div>
      );
    }
    if (!data || isPlaceholderData) return <Skeleton className="h-24" />;
    if (shown) {
      return (
        <SampleResult {...{ projectId, noun, shown }} scoreKey={key} isRate={isRate || !!isBoolean}>
          {fresh}
        </SampleResult>
      );
    }
    return (
      <>
        <p className="text-muted-foreground">
          {fresh
            ? `Label a random sample to learn what people would say of all the runs, and how far off the ${noun} is. Labels picked by hand cannot tell that.`
            : "No score under this one lies where a single label could replace it. Check each evaluator on its own page."}
        </p>
        {fresh && <div className="mt-auto pt-1">{fresh}</div>}
      </>
    );
  }
  return (
    <Card title="Corrected mean" aside={controls} className={props.className}>
      {body()}
    </Card>
  );
}
