import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import { type RunSelection, selectionParams } from "@/components/charts/use-series";
import { fetchJson, projectApi } from "@/components/data/fetch-json";
import { LIVE_INTERVAL } from "@/components/data/query-client";
import { sum } from "@/lib/collections";
import type { ListedRuns } from "@/lib/runs/list";
import type { RunPage } from "@/lib/runs/views";
import type { Sorting } from "./use-view";

/**
 * One growing list rather than numbered pages. A refresh walks the cursors again from the top, so
 * rows that new ones push down never fall between two pages.
 */
export function useRuns(selection: RunSelection, sorting: Sorting, enabled: boolean) {
  const query = useInfiniteQuery({
    queryKey: ["runs", selection, sorting],
    queryFn: ({ pageParam: cursor, signal }) =>
      fetchJson<ListedRuns>(projectApi(selection.projectId, "runs"), {
        params: { ...selectionParams(selection), ...sorting, cursor },
        signal,
      }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next,
    enabled,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const pages = query.data?.pages;
  // A run whose score or latency changed between two requests can come back on a later page.
  const runs = useMemo(
    () => [...new Map(pages?.flatMap((page) => page.runs).map((run) => [run.id, run])).values()],
    [pages],
  );

  // A search for something rare comes back in short pages, which follow one another unasked.
  const subject = JSON.stringify([selection, sorting]);
  const [stoppedIn, setStoppedIn] = useState<string>();
  const reached = query.isPlaceholderData ? undefined : pages?.at(-1)?.searched?.to;
  const searching = !!reached && stoppedIn !== subject && !query.isError;
  const { isFetching, fetchNextPage } = query;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each new page asks for the next
  useEffect(() => {
    if (searching && !isFetching) void fetchNextPage({ cancelRefetch: false });
  }, [searching, isFetching, fetchNextPage, pages]);
  const search = {
    reached,
    searching,
    passed: sum(pages?.map((page) => page.searched?.runs ?? 0) ?? []),
    stop: () => setStoppedIn(subject),
    resume() {
      setStoppedIn(undefined);
      void fetchNextPage({ cancelRefetch: false });
    },
  };
  return { query, runs, search, columns: pages?.[0]?.columns };
}
export type RunList = ReturnType<typeof useRuns>;

/** Keeps asking until the project has a run. */
export function useHasRuns(projectId: string, initially: boolean): boolean {
  return useQuery({
    queryKey: ["has-runs", projectId],
    async queryFn({ signal }) {
      const params = { scope: "runs", limit: 1 };
      const page = await fetchJson<RunPage>(projectApi(projectId, "runs"), { params, signal });
      return page.runs.length > 0;
    },
    initialData: initially,
    staleTime: Number.POSITIVE_INFINITY,
    refetchInterval: ({ state }) => !state.data && LIVE_INTERVAL / 2,
    gcTime: 0,
  }).data;
}
