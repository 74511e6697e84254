import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { fetchJson, projectApi } from "@/components/data/fetch-json";
import { Score } from "@/components/format/score";
import { Time } from "@/components/format/time";
import { cn } from "@/components/ui/cn";
import { ErrorState } from "@/components/ui/error-state";
import { Skeleton } from "@/components/ui/skeleton";
import type { RunPage } from "@/lib/runs/views";
import { Card, linkStyle } from "./card";
import { LinkRow, LinkTable } from "./link-table";
import type { Shown } from "./use-explain";

const SHOWN = 6;

export function WorstRuns({ overview: { composite, period, total }, filter, links }: Shown) {
  const { projectId, name, passMark } = composite;
  const limit = Math.min(SHOWN, total.count);
  const params = {
    scope: "runs",
    ...period,
    filter: filter || undefined,
    sort: "score",
    sortKey: name,
    order: "asc",
    limit,
  };
  const { data, error, refetch } = useQuery({
    // The list can only have changed if the totals have.
    queryKey: ["worst", projectId, params, total],
    queryFn: ({ signal }) => fetchJson<RunPage>(projectApi(projectId, "runs"), { params, signal }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const all = (
    <Link
      href={links.scored(period)}
      prefetch={false}
      className={cn(linkStyle, "text-muted-foreground text-xs")}
    >
      All, worst first
    </Link>
  );
  return (
    <Card title="Worst runs" aside={all}>
      {error && <ErrorState error={error} onRetry={refetch} className="py-4" />}
      {!data && !error && <Skeleton className="h-56" />}
      {data && (
        <LinkTable label="Worst runs" columns={["Run", "Started", "Score"]}>
          {data.runs.map((run) => (
            <LinkRow
              key={run.id}
              href={links.run(period, run.id)}
              name={
                <>
                  <span className="max-w-32 shrink-0 truncate font-medium">
                    {run.name || "Unnamed run"}
                  </span>
                  <span className="truncate text-muted-foreground">{run.inputPreview}</span>
                </>
              }
            >
              <td className="text-muted-foreground">
                <Time value={run.startTime} />
              </td>
              <td className="font-medium">
                <Score
                  value={run.scores.find(({ key }) => key === name)?.value}
                  passMark={passMark}
                />
              </td>
            </LinkRow>
          ))}
        </LinkTable>
      )}
    </Card>
  );
}
