import Link from "next/link";
import type { ReactNode } from "react";
import { linkStyle } from "@/components/explain/card";
import { describeFilter } from "@/components/filters/describe";
import { countOf, formatCount, formatPercent, formatScore } from "@/components/format/numbers";
import { nounOf } from "@/components/format/scope";
import { Time } from "@/components/format/time";
import { Button } from "@/components/ui/button";
import type { Interval } from "@/lib/base/statistics/interval";
import { type Correction, LEAST_LABELS } from "@/lib/features/agreement/schema";
import { queuePath } from "@/lib/features/review/paths";
import { MOST_ITEMS } from "@/lib/features/review/schema";
import { SampleButton } from "./sample-button";

interface SampleResultProps {
  projectId: string;
  scoreKey: string;
  noun: string;
  shown: NonNullable<Correction["shown"]>;
  isRate: boolean;
  /** Starts another sample. */
  children: ReactNode;
}

const listOf = (keys: string[]) => new Intl.ListFormat("en").format(keys);
const marginOf = ({ low, high }: Interval) => (high - low) / 2;

function whyNone({ keys, labelled, size }: SampleResultProps["shown"]): string {
  if (keys.length === 0) {
    return "This sample cannot correct it. A label replaces the score of one trace's head or of its children, and these scores lie on both, or on earlier turns.";
  }
  return labelled < LEAST_LABELS
    ? `${formatCount(labelled)} of the sample's ${countOf(size, "run")} ${labelled === 1 ? "is" : "are"} labelled. A first figure takes ${LEAST_LABELS}.`
    : `Fewer than ${LEAST_LABELS} of the sample's labelled runs have this score and every label that it needs.`;
}

export function SampleResult(props: SampleResultProps) {
  const { projectId, scoreKey, noun, shown, isRate, children } = props;
  const { queueId, name, selection, having, keys, unchecked, mean } = shown;
  const format = (value: number) =>
    isRate ? formatPercent(Math.max(0, Math.min(1, value))) : formatScore(value);
  const waiting = shown.size - shown.labelled;
  const wanted = mean?.labelsToHalve ?? 0;
  const toDraw = Math.min(MOST_ITEMS, wanted - waiting);
  const conditions = describeFilter(selection.filter);
  return (
    <>
      {mean ? (
        <>
          <p className="text-base tabular-nums">
            {noun === "composite" ? "Before any label, the composite" : `The ${noun}`} says{" "}
            {format(mean.judged)}. Corrected by {countOf(mean.labels, "random label")}:{" "}
            <span className="whitespace-nowrap">
              <b className="font-semibold text-xl tracking-tight">{format(mean.estimate.value)}</b>{" "}
              ± {format(marginOf(mean.estimate))}
            </span>
          </p>
          <p className="wrap-anywhere text-muted-foreground text-xs">
            A 95% interval, over {countOf(mean.runs, `scored ${nounOf(selection.scope)}`)}
            {shown.isThinned && " taken at random"}
            {selection.from && (
              <>
                {" "}
                from <Time value={selection.from} />
              </>
            )}
            {selection.to && (
              <>
                {" "}
                up to <Time value={selection.to} />
              </>
            )}
            {conditions && `, where ${conditions}`}
            {having && having !== scoreKey && `, with ${having}`}.{" "}
            <Link href={queuePath(queueId)} title={name} className={linkStyle}>
              The sample
            </Link>{" "}
            alone gives {format(mean.labelsAlone.value)} ± {format(marginOf(mean.labelsAlone))}.
            {unchecked.length > 0 &&
              ` People labelled ${listOf(keys)}, and not ${listOf(unchecked)}, which it takes as scored.`}
          </p>
        </>
      ) : (
        <p className="text-muted-foreground">{whyNone(shown)}</p>
      )}
      <div className="mt-auto flex flex-wrap items-center gap-2 pt-1">
        {mean && (
          <p className="mr-auto">
            {wanted > 0
              ? `About ${countOf(wanted, "more label")} would halve the interval.`
              : "Too few runs are left for more labels to halve the interval."}
          </p>
        )}
        {children}
        {toDraw > 0 ? (
          <SampleButton sample={{ projectId, queueId, keys, having, selection, size: toDraw }}>
            Queue {formatCount(toDraw)} more
          </SampleButton>
        ) : (
          waiting > 0 && (
            <Button asChild size="sm">
              <Link href={queuePath(queueId)}>Label the {formatCount(waiting)} waiting</Link>
            </Button>
          )
        )}
      </div>
    </>
  );
}
