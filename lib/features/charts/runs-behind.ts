import type { Period } from "@/lib/base/time/range";
import type { Condition } from "@/lib/query/filters/conditions";
import { compare, type Field } from "@/lib/query/filters/tree";
import type { Selection } from "@/lib/query/selection/schema";
import type { Metric, Split } from "./metric";
import { type RunsLink, runsPath } from "./runs-path";

export interface Charted extends Pick<Selection, "projectId" | "scope"> {
  metric: Metric;
  filter: string;
  split?: Split;
}

const TOKEN_FIELDS = {
  total: "total_tokens",
  input: "prompt_tokens",
  output: "completion_tokens",
} as const;

const having = (field: Field): Condition[] => [
  { kind: "custom", filter: compare("neq", field, null) },
];

/** The runs that make the metric, the worst first. */
function linkFor(metric: Metric, name: string | null): RunsLink {
  switch (metric.kind) {
    case "score": {
      const { key } = metric;
      const where: Condition[] = [{ kind: "score", key, test: "has" }];
      return { where, chart: key, sort: "score", sortKey: key, order: "asc" };
    }
    case "label": {
      const { key, label: value = name } = metric;
      return {
        where: value === null ? [] : [{ kind: "label", key, test: "is", value }],
        chart: "",
      };
    }
    case "coverage":
      return { where: [{ kind: "score", key: metric.key, test: "lacks" }], chart: "" };
    case "latency":
      return { where: having("latency"), chart: "", sort: "latency" };
    case "cost":
      return { where: having("total_cost"), chart: "", sort: "cost" };
    case "tokens":
      return { where: having(TOKEN_FIELDS[metric.part]), chart: "" };
    case "errorRate":
      return { where: [{ kind: "status", test: "is", value: "error" }], chart: "" };
    case "count":
      return { chart: "" };
  }
}

export function inSplit(split: Split, value: string): Condition {
  if (split.by === "metadata") return { kind: "metadata", key: split.key, test: "is", value };
  return { kind: split.by === "tag" ? "tags" : split.by, test: "is", value };
}

/** A link to exactly the runs that a point counts. `name` is its value of the split. */
export function runsBehind(
  chart: Charted,
  period: Period,
  name: string | null = null,
  order?: Pick<RunsLink, "sortKey" | "order">,
): string {
  const { projectId, scope, filter, split } = chart;
  const { where = [], ...link } = { ...linkFor(chart.metric, name), ...order };
  const own = split && name !== null ? [inSplit(split, name)] : [];
  return runsPath(projectId, { scope, ...period, filter, ...link, where: [...own, ...where] });
}
