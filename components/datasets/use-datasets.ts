import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { fetchJson } from "@/components/data/fetch-json";
import { useLiveRefresh } from "@/components/data/use-live-refresh";
import type { Dataset } from "@/lib/query/datasets/schema";

export const useDatasets = () =>
  useQuery({
    queryKey: ["datasets"],
    queryFn: ({ signal }) => fetchJson("/api/ui/datasets", { signal }),
  });

export function useDataset(initial: Dataset) {
  const { data, refetch } = useQuery({
    queryKey: ["dataset", initial.id],
    queryFn: ({ signal }) => fetchJson(`/api/ui/datasets/${initial.id}`, { signal }),
    initialData: initial,
  });
  useLiveRefresh(true, () => refetch({ cancelRefetch: false }));
  return data;
}

export function useExperiments(datasetId: string, limit: number) {
  const query = useQuery({
    queryKey: ["experiment table", datasetId, limit],
    queryFn: ({ signal }) =>
      fetchJson(`/api/ui/datasets/${datasetId}/experiments`, { params: { limit }, signal }),
    placeholderData: keepPreviousData,
  });
  useLiveRefresh(!!query.data, () => query.refetch({ cancelRefetch: false }));
  return query;
}
export type Experiments = NonNullable<ReturnType<typeof useExperiments>["data"]>;

/** Asked again with each version, so it follows what an SDK writes. */
export const useExamples = (
  dataset: Dataset | undefined,
  params: { search: string; split: string | null; page: number },
) =>
  useQuery({
    queryKey: ["examples", dataset?.id, dataset?.version, params],
    queryFn: dataset
      ? ({ signal }) => fetchJson(`/api/ui/datasets/${dataset.id}/examples`, { params, signal })
      : skipToken,
    placeholderData: keepPreviousData,
  });
export type ExamplePage = NonNullable<ReturnType<typeof useExamples>["data"]>;

export const useExample = (datasetId: string, id?: string) =>
  useQuery({
    queryKey: ["example", datasetId, id],
    queryFn: ({ signal }) =>
      fetchJson(`/api/ui/datasets/${datasetId}/examples/${encodeURIComponent(`${id}`)}`, {
        signal,
      }),
    enabled: id !== undefined,
    gcTime: 0,
  });
export type OpenExample = NonNullable<ReturnType<typeof useExample>["data"]>;
