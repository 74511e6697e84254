import { type QueryKey, useQuery } from "@tanstack/react-query";
import { useLiveRefresh } from "./use-live-refresh";

/** A query that follows incoming data. */
export function useLiveQuery<T>(queryKey: QueryKey, read: (signal: AbortSignal) => Promise<T>) {
  const query = useQuery({ queryKey, queryFn: ({ signal }) => read(signal) });
  // Asking again without data would swap the error, and its retry button, for a skeleton.
  useLiveRefresh(query.data !== undefined, () => query.refetch({ cancelRefetch: false }));
  return query;
}
