import type { Period } from "@/lib/base/time/range";
import type { Metric } from "@/lib/features/charts/metric";
import { runsBehind } from "@/lib/features/charts/runs-behind";
import { runsPath } from "@/lib/features/charts/runs-path";
import { linksFor } from "@/lib/features/composites/explain/links";
import type { Term } from "@/lib/features/composites/explain/terms";
import { parseFilter } from "@/lib/query/filters/parse";
import { printFilter } from "@/lib/query/filters/print";
import { allOf, compare, type Filter, ofTrace } from "@/lib/query/filters/tree";
import type { Comparison } from "./schema";

const print = (filter?: Filter) => (filter ? printFilter(filter) : "");
const inTrace = (filter?: Filter): Filter | undefined => filter && { kind: "tree_filter", filter };

type Linked = Pick<Comparison, "key" | "level" | "scope" | "better"> & { isByTrace?: boolean };

/** Links to the runs behind one group's figures. Its runs pass all the `filters`. */
export function groupLinks(
  { key, level, scope, better, isByTrace }: Linked,
  projectId: string,
  filters: string[] = [],
  period: Period = {},
) {
  const given = allOf(...filters.map((text) => parseFilter(text)));
  const filter = isByTrace ? ofTrace(given) : given;
  const own = linksFor({ projectId, name: key, level }, { scope, filter: print(filter) });
  const traces = scope === "traces" || isByTrace ? given : inTrace(given);
  const scored = runsBehind(
    { projectId, scope, filter: print(filter), metric: { kind: "score", key, stat: "mean" } },
    period,
    null,
    { sortKey: key, order: better === "higher" ? "asc" : "desc" },
  );
  const metric = (metric: Metric) =>
    runsBehind({ projectId, scope: "traces", filter: print(traces), metric }, period);

  /** The finished traces that lack the score. No filter finds a thread's latest turn, so threads get those that have it. */
  function coverage() {
    if (level === "thread") return scored;
    const has = compare("eq", "feedback_key", key);
    const found = (scope === "traces" ? has : inTrace(allOf(filter, has))) as Filter;
    const finished = compare("neq", "status", "pending");
    const lacking = allOf(traces, finished, { kind: "not", filter: found });
    return runsPath(projectId, { scope: "traces", ...period, chart: "", filter: lacking });
  }

  return { scored, metric, coverage: coverage(), byTerm: (term: Term) => own.byTerm(period, term) };
}

export type GroupLinks = ReturnType<typeof groupLinks>;
