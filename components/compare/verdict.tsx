import { CircleHelp, ThumbsDown, ThumbsUp } from "lucide-react";
import { unitOf } from "@/components/composites/scope-switch";
import { formatAmong, formatDelta } from "@/components/explain/delta";
import { countOf } from "@/components/format/numbers";
import { cn } from "@/components/ui/cn";
import type { Comparison } from "@/lib/features/compare/schema";
import { mainPart } from "@/lib/features/composites/explain/main-part";
import { IntervalBar } from "./interval-bar";

const VERDICTS = {
  better: { title: "B is better", Icon: ThumbsUp, tone: "text-success" },
  worse: { title: "B is worse", Icon: ThumbsDown, tone: "text-danger" },
  unclear: { title: "Cannot tell yet", Icon: CircleHelp, tone: "text-foreground" },
};

export const unitIn = ({ level, scope }: Comparison) => unitOf(level, scope);

function whyNone({ a, b, pairs }: Comparison): string {
  if (pairs !== null) return "No example has this score in both experiments.";
  if (a.traces === 0 || b.traces === 0)
    return `No trace is in ${a.traces === 0 ? "A" : "B"}. Change its filter, or the time range.`;
  const [name, side] = a.avg === null ? ["A", a] : ["B", b];
  return side.count === 0
    ? `Nothing in ${name} has this score.`
    : `Only failed traces in ${name} have this score, so its mean is not known yet.`;
}

function findingOf(found: Comparison): string {
  const { difference, low, high, pairs } = found;
  if (difference === null) return whyNone(found);
  const reach = Math.max(Math.abs(low ?? difference), Math.abs(high ?? difference));
  // An end that only just clears 0 must not read as 0.
  const write = (value: number) =>
    Number(formatAmong(Math.abs(value), reach)) === 0
      ? formatDelta(value)
      : formatAmong(value, reach);
  const size = write(Math.abs(difference)).replace("+", "");
  const gap =
    difference === 0
      ? "The two means are the same."
      : `B's mean is ${size} ${difference < 0 ? "lower" : "higher"} than A's.`;
  if (low !== null && high !== null)
    return `${gap} The 95% interval of the difference is ${write(low)} to ${write(high)}.`;
  return pairs === null
    ? `${gap} An interval needs scores from at least two threads or separate traces in each group.`
    : `${gap} An interval needs at least two examples.`;
}

/** Beyond this many times the present scores, their number says only that the difference is tiny. */
const OUT_OF_REACH = 100;

function adviceOf(found: Comparison): string | undefined {
  const { verdict, needed, pairs, a, b, parts, difference } = found;
  if (verdict !== "unclear") {
    const main = mainPart({ change: difference, parts });
    return main && `Most of it comes from ${main.name}.`;
  }
  if (needed === null) return undefined;
  if (needed > OUT_OF_REACH * (pairs ?? a.count + b.count))
    return "If a difference this small is real, it would take over a hundred times as many scores to show it.";
  const more = countOf(needed, pairs === null ? `more scored ${unitIn(found)}` : "more example");
  return `If a difference of this size is real, about ${more} would show it.`;
}

function methodOf({ pairs, isClustered, level, scope, inBoth, isReviewed }: Comparison) {
  const clusters =
    scope === "runs" ? "The runs of one trace or thread count" : "The turns of one thread count";
  return [
    pairs !== null &&
      `Paired over ${countOf(pairs, "example")}, each by the mean of its repetitions.`,
    pairs === null && isClustered && `${clusters} as one piece of evidence.`,
    level === "thread" && "A thread is in the group of its latest turn.",
    inBoth > 0 &&
      `The groups overlap by ${countOf(inBoth, "score")}, which the interval allows for.`,
    isReviewed &&
      "Corrections and reviewers' labels are left out, since reviewing one side would lift it.",
  ].filter(Boolean);
}

export function Verdict({ found }: { found: Comparison }) {
  const { verdict, difference, low, high } = found;
  const { title, Icon, tone } = VERDICTS[verdict];
  return (
    <section
      aria-label="Verdict"
      className="flex flex-wrap items-center gap-x-8 gap-y-3 rounded-lg border bg-surface px-4 py-3.5"
    >
      <div className="wrap-anywhere flex min-w-0 flex-1 basis-80 flex-col gap-1">
        <h3 className={cn("flex items-center gap-2 font-semibold text-lg tracking-tight", tone)}>
          <Icon className="size-4.5" /> {title}
        </h3>
        <p>
          {findingOf(found)} {adviceOf(found)}
        </p>
        <p className="text-muted-foreground text-xs empty:hidden">
          {methodOf(found).join(" ") || null}
        </p>
      </div>
      {difference !== null && low !== null && high !== null && (
        <div className={cn("max-w-full", verdict === "unclear" ? "text-muted-foreground" : tone)}>
          <IntervalBar value={difference} low={low} high={high} />
        </div>
      )}
    </section>
  );
}
