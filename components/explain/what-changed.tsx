import { ArrowRight } from "lucide-react";
import Link from "next/link";
import { ChartNote } from "@/components/charts/chart-note";
import { countOf, formatScore } from "@/components/format/numbers";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Skeleton } from "@/components/ui/skeleton";
import { mainPart } from "@/lib/features/composites/explain/main-part";
import { inOrder, type Periods } from "@/lib/features/composites/explain/periods";
import type { Change } from "@/lib/features/composites/explain/schema";
import { Card, linkStyle } from "./card";
import { Causes, SegmentName } from "./causes";
import { formatDelta, toneOf } from "./delta";
import { PartsTable } from "./parts-table";
import { PeriodButton } from "./period-button";
import { type Shown, unitIn, useChange } from "./use-explain";
import { VersionNotice } from "./version-notice";

interface WhatChangedProps {
  shown: Shown;
  periods: Periods & { isDrop: boolean };
  /** Whether the viewer chose a period. */
  isChosen: boolean;
  onCompare: (chosen: Partial<Periods>) => void;
}

export function WhatChanged({ shown, periods, isChosen, onCompare }: WhatChangedProps) {
  const { before, after, isDrop } = periods;
  const pickers = (
    <div className="flex flex-1 items-center gap-1.5">
      {isDrop && (
        <Badge tone="danger" className="-ml-1.5">
          Drop detected
        </Badge>
      )}
      <span className="flex-1" />
      {isChosen && (
        <Button size="sm" variant="ghost" onClick={() => onCompare({})}>
          Reset
        </Button>
      )}
      <PeriodButton
        label="Before"
        period={before}
        onChange={(before) => onCompare({ before, after })}
      />
      <ArrowRight className="text-muted-foreground" />
      <PeriodButton
        label="After"
        period={after}
        onChange={(after) => onCompare(inOrder({ before, after }) ? { before, after } : { after })}
      />
    </div>
  );
  return (
    <Card title="What changed" aside={pickers} className="col-span-2">
      {inOrder(periods) ? (
        <Comparison shown={shown} periods={periods} />
      ) : (
        <div className="h-24">
          <ChartNote alert>Before must end by the time that After starts.</ChartNote>
        </div>
      )}
    </Card>
  );
}

type ComparisonProps = { shown: Shown; periods: Periods };

function Comparison({ shown, periods }: ComparisonProps) {
  const { data, error, refetch } = useChange(shown, periods);
  if (!data && !error) return <Skeleton className="h-52" />;
  if (!data || data.change === null) {
    return (
      <div className="h-24">
        <ChartNote alert={!data}>
          {data
            ? `No scored run falls in the ${data.before.count === 0 ? "earlier" : "later"} period. Choose another, or drag across the trend.`
            : error?.message}
          {!data && (
            <Button size="sm" onClick={() => refetch()}>
              Try again
            </Button>
          )}
        </ChartNote>
      </div>
    );
  }
  const found = { ...data, change: data.change };
  return (
    <>
      <Verdict {...found} />
      <VersionNotice projectId={shown.overview.composite.projectId} changes={found.versions} />
      <div className="-mx-2 grid items-start gap-x-6 gap-y-3 min-[1200px]:grid-cols-[2fr_3fr]">
        <Parts {...{ shown, periods, found }} />
        <Causes {...{ shown, periods, found }} />
      </div>
    </>
  );
}

type Found = Change & { change: number };

function Verdict({ change, margin, parts, causes: [cause] }: Found) {
  const size = formatScore(Math.abs(change));
  if (margin === null)
    return (
      <p>
        The mean moved by {formatDelta(change)}, over too few runs or threads to tell that from
        chance.
      </p>
    );
  const interval = <span className="text-muted-foreground">± {formatScore(margin)}</span>;
  if (Math.abs(change) <= margin) {
    return (
      <p>
        No clear change: the mean moved by {formatDelta(change, margin)} {interval}, which chance
        can explain.
      </p>
    );
  }
  const main = mainPart({ change, parts });
  return (
    <p className="wrap-anywhere text-base">
      The mean{" "}
      <b className={cn("font-semibold", toneOf(change))}>
        {change < 0 ? "fell" : "rose"} by {size}
      </b>{" "}
      {interval}
      {main && (
        <>
          , mostly through <b className="font-semibold">{main.name}</b>
        </>
      )}
      {cause && (
        <>
          , and most where <SegmentName {...cause} />
        </>
      )}
      .
    </p>
  );
}

function Parts({ shown: { overview, links }, periods, found }: ComparisonProps & { found: Found }) {
  const { composite, coverage } = overview;
  const runs = (side: keyof Periods) => (
    <Link href={links.scored(periods[side])} prefetch={false} className={linkStyle}>
      {countOf(found[side].count, unitIn(overview))} {side}
    </Link>
  );
  return (
    <div>
      <PartsTable
        sides={["Before", "After"]}
        parts={found.parts}
        whole={{
          name: composite.name,
          before: found.before.avg,
          after: found.after.avg,
          change: found.change,
        }}
        keys={coverage.keys}
        linkOf={(term) => links.byTerm(periods.after, term)}
      />
      <p className="px-2 text-muted-foreground text-xs">
        Over {runs("before")} and {runs("after")}.
      </p>
    </div>
  );
}
