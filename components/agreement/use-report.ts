import { useQuery } from "@tanstack/react-query";
import { parseAsBoolean, parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { fetchJson } from "@/components/data/fetch-json";
import { CASE_LISTS, type CaseList } from "@/lib/features/agreement/schema";

const PARAMS = {
  /** Code may write several. */
  key: parseAsString,
  list: parseAsStringLiteral(CASE_LISTS).withDefault("disagreements"),
  /** A cell of the confusion matrix. */
  given: parseAsString,
  reference: parseAsString,
  history: parseAsBoolean,
};

export const useReportView = () => useQueryStates(PARAMS);

export const CASES_PER_PAGE = 20;

/** Labels come at a person's pace, and reading them all again is no small query. */
export const REFRESH_MS = 15_000;

interface Listing {
  list: CaseList;
  limit: number;
  given?: string | null;
  reference?: string | null;
}

export const useReport = (
  { id, projectId }: { id: string; projectId?: string },
  key: string,
  listing: Listing,
) =>
  useQuery({
    queryKey: ["agreement", id, projectId, key, listing],
    queryFn: ({ signal }) =>
      fetchJson(`/api/ui/evaluators/${id}/agreement`, {
        params: { projectId, key, ...listing },
        signal,
      }),
    meta: { key },
    placeholderData: (report, previous) => (previous?.meta?.key === key ? report : undefined),
    refetchInterval: REFRESH_MS,
  });
