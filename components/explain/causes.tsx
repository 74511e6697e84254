import Link from "next/link";
import {
  countOf,
  formatCount,
  formatPercent,
  formatScore,
  MISSING,
} from "@/components/format/numbers";
import { nounOf } from "@/components/format/scope";
import { Badge } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { CONFIDENCE } from "@/lib/base/statistics/critical-value";
import { splitName } from "@/lib/features/charts/metric";
import { LEAST_RUNS } from "@/lib/features/composites/explain/enough";
import { mainPart } from "@/lib/features/composites/explain/main-part";
import type { Periods } from "@/lib/features/composites/explain/periods";
import type { Cause, Change, Segment } from "@/lib/features/composites/explain/schema";
import { linkStyle } from "./card";
import { formatDelta, toneOf } from "./delta";
import { LinkRow, LinkTable } from "./link-table";
import type { Shown } from "./use-explain";

export function SegmentName({ split, value }: Segment) {
  return (
    <>
      <bdi>{splitName(split)}</bdi> is <bdi className="font-semibold">{value || "empty"}</bdi>
    </>
  );
}

const BADGES = { moved: undefined, new: "New", grew: "More common" };

function whyNone({ margin, change, tested }: Change): string {
  if (margin === null)
    return `Each period needs ${LEAST_RUNS} scored runs, from more than one thread, before a cause can be told from chance.`;
  if (tested === 0) return "No metadata value, tag or run name is on enough runs to be tested.";
  const spread = Math.abs(change ?? 0) > margin ? " The change is spread across them." : "";
  return `None of the ${countOf(tested, "value")} tested in metadata, tags and run names stands out from the other runs.${spread}`;
}

interface CausesProps {
  shown: Shown;
  periods: Periods;
  found: Change;
}

export function Causes({ shown: { overview, links }, periods, found }: CausesProps) {
  const { causes, tested } = found;
  // The lowest runs overall may be low for reasons that have nothing to do with this change.
  const main = mainPart(found);
  const part = main?.part;
  const [first] = causes;
  if (!first) {
    return (
      <div className="mx-2 grid place-content-center gap-0.5 self-stretch rounded-lg border border-dashed p-5 text-center">
        <p className="font-medium">No cause found</p>
        <p className="max-w-md text-muted-foreground text-xs">{whyNone(found)}</p>
      </div>
    );
  }

  function row(cause: Cause) {
    const { split, value, kind, before, after, change, othersBefore, othersChange } = cause;
    const badge = BADGES[kind];
    return (
      <LinkRow
        key={JSON.stringify([split, value])}
        href={links.scored(periods.after, cause, part)}
        name={
          <>
            <span title={`${splitName(split)} is ${value}`} className="truncate">
              <SegmentName {...cause} />
            </span>
            {badge && <Badge tone="warning">{badge}</Badge>}
          </>
        }
      >
        <td>
          {before.count === 0 ? (
            <span className="text-muted-foreground">0</span>
          ) : (
            <Link
              href={links.scored(periods.before, cause)}
              prefetch={false}
              aria-label={`${countOf(before.count, nounOf(overview.scope))} before`}
              className={cn(linkStyle, "relative z-10 text-muted-foreground")}
            >
              {formatCount(before.count)}
            </Link>
          )}{" "}
          → {formatCount(after.count)}
        </td>
        <td>
          <span className="text-muted-foreground">
            {formatScore((badge ? othersBefore : before).avg)}
          </span>{" "}
          → {formatScore(after.avg)}
        </td>
        <td>
          <b className={cn("font-semibold", toneOf(change.value))}>{formatDelta(change.value)}</b>{" "}
          <span className="text-muted-foreground text-xs">± {formatScore(change.margin)}</span>
        </td>
        <td className="text-muted-foreground">
          {othersChange === null ? MISSING : formatDelta(othersChange, change.value)}
        </td>
      </LinkRow>
    );
  }

  const where = `Where it ${first.change.value < 0 ? "fell" : "rose"} most`;
  return (
    <div>
      <LinkTable label={where} columns={[where, "Runs", "Mean", "Change", "Other runs"]}>
        {causes.map(row)}
      </LinkTable>
      <p className="border-t px-2 pt-2 text-muted-foreground text-xs leading-5">
        Of {countOf(tested, "value")} tested in metadata, tags and run names, only those that chance
        cannot explain are listed, with intervals that hold together at {formatPercent(CONFIDENCE)}.
        {causes.some(({ kind }) => kind !== "moved") &&
          " A new or more common value is measured from the earlier period's other runs."}
      </p>
    </div>
  );
}
