export const OPERATORS = [
  "eq",
  "neq",
  "gt",
  "gte",
  "lt",
  "lte",
  "like",
  "notlike",
  "has",
  "in",
] as const;
export type Operator = (typeof OPERATORS)[number];

/** `trace_filter` tests the root of the run's trace, and `tree_filter` any run of it. */
export const WRAPPERS = ["not", "trace_filter", "tree_filter"] as const;

export const SEARCH_LENGTH = 200;

export type Scalar = string | number | boolean | null;

export interface Comparison {
  kind: "compare";
  operator: Operator;
  field: Field;
  value: Scalar | Scalar[];
}

/** The LangSmith filter language, parsed. */
export type Filter =
  | Comparison
  | { kind: "and" | "or"; filters: Filter[] }
  | { kind: (typeof WRAPPERS)[number]; filter: Filter }
  | { kind: "search"; text: string };

/** What each field holds, which settles the operators and values that it takes. */
export const FIELDS = {
  id: "id",
  trace_id: "id",
  parent_run_id: "id",
  name: "text",
  run_type: "text",
  status: "status",
  thread_id: "text",
  start_time: "time",
  end_time: "time",
  latency: "duration",
  prompt_tokens: "number",
  completion_tokens: "number",
  total_tokens: "number",
  prompt_cost: "number",
  completion_cost: "number",
  total_cost: "number",
  is_root: "boolean",
  tags: "tags",
  model: "tags",
  metadata: "object",
  metadata_key: "key",
  metadata_value: "any",
  feedback_key: "key",
  feedback_score: "number",
  feedback_value: "any",
  feedback_source: "text",
  inputs: "payload",
  outputs: "payload",
  error: "error",
  input_key: "key",
  input_value: "any",
  output_key: "key",
  output_value: "any",
  execution_order: "order",
} as const;
export type Field = keyof typeof FIELDS;

export type Pair = [key: Field, ...values: Field[]];

/** Fields that speak of one entry when they stand in the same `and`. */
export const PAIRS: Pair[] = [
  ["feedback_key", "feedback_score", "feedback_value", "feedback_source"],
  ["metadata_key", "metadata_value"],
  ["input_key", "input_value"],
  ["output_key", "output_value"],
];

export const arePaired = (key: Field, value: Field) =>
  PAIRS.some(([first, ...values]) => first === key && values.includes(value));

export const compare = (
  operator: Operator,
  field: Field,
  value: Comparison["value"],
): Comparison => ({ kind: "compare", operator, field, value });

/** Joins the filters that are given. Nothing gives no filter. */
export function allOf(...candidates: (Filter | undefined | false)[]): Filter | undefined {
  const filters = candidates.filter((filter) => !!filter);
  return filters.length > 1 ? { kind: "and", filters } : filters[0];
}

/** Whether the filter reads payloads, which takes far longer than anything else. */
export function isCostly(filter: Filter): boolean {
  return nodesOf(filter).some(
    (node) =>
      node.kind === "search" ||
      (node.kind === "compare" && /^(input|output|error)/.test(node.field)),
  );
}

export function nodesOf(filter?: Filter): Filter[] {
  if (!filter) return [];
  const inner = "filters" in filter ? filter.filters : "filter" in filter ? [filter.filter] : [];
  return [filter, ...inner.flatMap(nodesOf)];
}

/** Whether the filter reads other runs of the trace. */
export const readsRelatives = (filter?: Filter) =>
  nodesOf(filter).some(({ kind }) => kind.endsWith("_filter"));

/** The runs of the traces that pass a filter. */
export const ofTrace = (filter?: Filter): Filter | undefined =>
  filter && { kind: "trace_filter", filter };
