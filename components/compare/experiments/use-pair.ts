import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { parseAsBetter } from "@/components/compare/use-groups";
import { fetchJson } from "@/components/data/fetch-json";
import { useLiveRefresh } from "@/components/data/use-live-refresh";
import {
  CHANGES,
  type ExampleChange,
  type PairQuery,
} from "@/lib/features/compare/experiments/schema";

const PARAMS = {
  a: parseAsString,
  b: parseAsString,
  /** As the SDKs' links name them. */
  selectedSessions: parseAsString,
  key: parseAsString,
  better: parseAsBetter,
  show: parseAsStringLiteral(CHANGES),
  example: parseAsString,
  run: parseAsString,
};

export const usePairView = () => useQueryStates(PARAMS, { history: "push" });

export function usePairComparison(pair: PairQuery) {
  const query = useQuery({
    queryKey: ["experiment-pair", pair],
    queryFn: async ({ signal }) => ({
      pair,
      found: await fetchJson("/api/ui/experiment-pair", { params: pair, signal }),
    }),
    placeholderData: keepPreviousData,
  });
  useLiveRefresh(!!query.data, () => query.refetch({ cancelRefetch: false }));
  return query;
}

export function useExampleRows(pair: PairQuery, show: ExampleChange | null) {
  const query = useInfiniteQuery({
    queryKey: ["experiment-pair", "rows", pair, show],
    queryFn: ({ signal, pageParam: offset }) =>
      fetchJson("/api/ui/experiment-pair/rows", { params: { ...pair, show, offset }, signal }),
    initialPageParam: 0,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  // Further down the list, rows that moved under the reader would be a nuisance.
  useLiveRefresh(query.data?.pages.length === 1, () => query.refetch({ cancelRefetch: false }));
  return query;
}

/** A link may name an example that lies beyond the pages that are loaded. */
export function useExampleRow(pair: PairQuery, example: string | null) {
  const { data } = useQuery({
    queryKey: ["experiment-pair", "row", pair, example],
    queryFn: ({ signal }) =>
      fetchJson("/api/ui/experiment-pair/rows", { params: { ...pair, example }, signal }),
    enabled: !!example,
  });
  return data?.rows[0];
}
