"use client";

import { ArrowLeftRight, Scale } from "lucide-react";
import { printSplit, SplitPicker } from "@/components/charts/split-picker";
import { useKeys } from "@/components/data/use-keys";
import { VersionNotice } from "@/components/explain/version-notice";
import { FilterBar } from "@/components/filters/filter-bar";
import { readFilter } from "@/components/filters/read-filter";
import { TimeRangePicker } from "@/components/time/time-range-picker";
import { IconButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { Skeleton } from "@/components/ui/skeleton";
import { splitName } from "@/lib/features/charts/metric";
import { groupLinks } from "@/lib/features/compare/links";
import type { SideName } from "@/lib/features/compare/schema";
import { Breakdown, Loaded } from "./comparison-view";
import { GroupPicker } from "./group-picker";
import { ScorePicker } from "./score-picker";
import { useGroupComparison, useGroupsView } from "./use-groups";
import { Verdict } from "./verdict";

const Note = (props: { title: string; description: string }) => (
  <EmptyState icon={<Scale />} className="rounded-lg border" {...props} />
);

export function ComparePage({ projectId }: { projectId: string }) {
  const { view, setView, split, values, groups, isPending } = useGroupsView(projectId);
  const { range, filter, better } = view;
  const keys = useKeys(projectId);
  const key = view.chart ?? keys.data?.[0]?.key;
  const isReadable = [filter, groups.a, groups.b].every((text) => !readFilter(text).error);
  const isReady = key !== undefined && isReadable && groups.a !== groups.b;
  const query = useGroupComparison(projectId, { key, better, range, filter, ...groups }, isReady);
  const choose = (changes: Partial<typeof groups>) =>
    setView({ by: printSplit(split), ...groups, ...changes });

  const picker = (side: SideName) => (
    <GroupPicker
      {...{ projectId, side, split, values }}
      filter={groups[side]}
      onChange={(text) => choose({ [side]: text })}
    />
  );

  function body() {
    if (key === undefined && keys.error)
      return <ErrorState error={keys.error} onRetry={keys.refetch} />;
    if (isPending || (key === undefined && keys.isPending))
      return <Skeleton className="h-72 rounded-lg" />;
    if (key === undefined)
      return (
        <Note
          title="There is no score to compare yet"
          description="Send feedback, or add an evaluator on the Evaluators tab."
        />
      );
    if (!isReadable)
      return <Note title="A filter cannot be read" description="Mend it or remove it above." />;
    if (!isReady) {
      return (
        <Note
          title="Choose two different groups"
          description="Split by a metadata key, a model or a tag and pick two of its values, or give each group a filter."
        />
      );
    }
    return (
      <Loaded query={query}>
        {({ asked, found }) => {
          const linksOf = (side: SideName) =>
            groupLinks(found, projectId, [asked.filter, asked[side]], found.period);
          return (
            <>
              <Verdict found={found} />
              <VersionNotice projectId={projectId} changes={found.versions} />
              <Breakdown found={found} links={{ a: linksOf("a"), b: linksOf("b") }} />
            </>
          );
        }}
      </Loaded>
    );
  }

  return (
    <div className="flex flex-col gap-3 px-5 py-4">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="mr-1 font-semibold text-base">Compare</h2>
        <ScorePicker
          names={keys.data ?? []}
          value={key}
          better={better ?? query.data?.found.better}
          onChange={({ key, better }) => setView({ chart: key, better })}
        />
        <SplitPicker
          projectId={projectId}
          value={split}
          onChange={(chosen) =>
            setView({ by: printSplit(chosen), ...(chosen ? { a: null, b: null } : groups) })
          }
          className="w-auto max-w-72 font-medium"
        >
          {split ? `Split by ${splitName(split)}` : "Split by…"}
        </SplitPicker>
        <FilterBar
          projectId={projectId}
          value={filter}
          onChange={(filter) => setView({ filter })}
          className="grow"
        />
        <TimeRangePicker value={range} onChange={(range) => setView({ range })} />
      </div>
      <div className="flex flex-wrap gap-x-1 gap-y-2">
        {picker("a")}
        <IconButton
          label="Swap A and B"
          className="self-center"
          onClick={() => choose({ a: groups.b, b: groups.a })}
        >
          <ArrowLeftRight />
        </IconButton>
        {picker("b")}
      </div>
      {body()}
    </div>
  );
}
