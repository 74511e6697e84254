import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { parseSplit } from "@/components/charts/split-picker";
import { fetchJson, projectApi } from "@/components/data/fetch-json";
import { useLiveRefresh } from "@/components/data/use-live-refresh";
import { useFacets } from "@/components/filters/use-facets";
import { useFormerNames } from "@/components/names/use-former-names";
import { parseAsRange } from "@/components/time/range-param";
import { resolveRange, type TimeRange } from "@/lib/base/time/range";
import { type Better, betterSchema } from "@/lib/features/compare/schema";
import { firstGroups, likelySplit, valuesOf } from "./split-groups";

export const parseAsBetter = parseAsStringLiteral(betterSchema.options);

const PARAMS = {
  /** The score, under the name by which a project's links follow a rename. */
  chart: parseAsString,
  better: parseAsBetter,
  range: parseAsRange.withDefault("all"),
  filter: parseAsString.withDefault(""),
  by: parseAsString,
  a: parseAsString,
  b: parseAsString,
};

/** The page's state. Until a group is chosen, the two are the commonest values of a split. */
export function useGroupsView(projectId: string) {
  const [view, setView] = useQueryStates(PARAMS, { history: "push" });
  const facets = useFacets(projectId);
  const isChosen = view.a !== null || view.b !== null;
  const split =
    view.by === null && !isChosen ? likelySplit(facets.data) : parseSplit(view.by ?? "");
  const values = split ? valuesOf(split, facets.data) : [];
  const groups =
    split && !isChosen ? firstGroups(split, values) : { a: view.a ?? "", b: view.b ?? "" };
  const replace = (changes: { a?: string; b?: string }) => setView(changes, { history: "replace" });
  useFormerNames(projectId, { filter: groups.a }, ({ filter }) => replace({ a: filter }));
  useFormerNames(projectId, { filter: groups.b }, ({ filter }) => replace({ b: filter }));
  return { view, setView, split, values, groups, isPending: !isChosen && facets.isPending };
}

interface Asked extends Record<"filter" | "a" | "b", string> {
  key?: string;
  better: Better | null;
  range: TimeRange;
}

/** The answer comes with what was asked, so that its links fit it while the next one loads. */
export function useGroupComparison(projectId: string, asked: Asked, enabled: boolean) {
  const query = useQuery({
    queryKey: ["compare", projectId, asked],
    async queryFn({ signal }) {
      const { range, ...rest } = asked;
      const params = { ...rest, ...resolveRange(range) };
      return {
        asked,
        found: await fetchJson(projectApi(projectId, "compare"), { params, signal }),
      };
    },
    placeholderData: keepPreviousData,
    enabled,
  });
  useLiveRefresh(enabled && !!query.data, () => query.refetch({ cancelRefetch: false }));
  return query;
}
