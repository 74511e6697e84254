import { isSameJson } from "@/lib/base/json/same";
import { runsBehind } from "@/lib/features/charts/runs-behind";
import { comparePath } from "@/lib/features/compare/paths";
import type { Better } from "@/lib/features/compare/schema";
import { experimentsPath } from "@/lib/query/datasets/paths";
import { printFilter } from "@/lib/query/filters/print";
import { allOf, compare, type Filter, ofTrace } from "@/lib/query/filters/tree";
import type { Scope } from "@/lib/query/selection/schema";
import type { Subject } from "./subject";

function filterText(scope: Scope, ...filters: (Filter | undefined)[]): string {
  const filter = scope === "traces" ? allOf(...filters) : ofTrace(allOf(...filters));
  return filter ? printFilter(filter) : "";
}

/** The page that shows what a check tested. */
export function pathOf(
  [own, baseline]: [Subject, Subject?],
  { key, scope, better }: { key: string; scope: Scope; better?: Better },
): string {
  const { id, datasetId } = own.project;
  const untilBegan = ({ period, began }: Subject) => ({ ...period, to: period.to ?? began });
  if (baseline && datasetId && baseline.project.id !== id) {
    const query = new URLSearchParams({ key, ...(better && { better }) });
    return `${experimentsPath(datasetId, baseline.project.id, id)}&${query}`;
  }
  if (baseline?.project.id !== id) {
    const metric = { kind: "score", key, stat: "mean" } as const;
    const chart = { projectId: id, scope, metric, filter: filterText(scope, own.filter) };
    return runsBehind(chart, datasetId ? own.period : untilBegan(own));
  }
  const isOnePeriod = isSameJson(own.period, baseline.period);
  const groupOf = (subject: Subject) => {
    const { from, to } = isOnePeriod ? { from: undefined, to: undefined } : untilBegan(subject);
    const ends = [
      from && compare("gte", "start_time", from),
      to && compare("lt", "start_time", to),
    ];
    return filterText(scope, subject.filter, ...ends.map((end) => end || undefined));
  };
  const range = isOnePeriod ? untilBegan(own) : undefined;
  return comparePath(id, { key, better, range, a: groupOf(baseline), b: groupOf(own) });
}
