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

export type Scalar = string | number | boolean | null;

export interface Comparison {
  kind: "compare";
  operator: Operator;
  field: Field;
  value: Scalar | Scalar[];
}

/** The LangSmith filter language, parsed. */
export type Filter =
  Comparison | { kind: "and" | "or"; filters: Filter[] } | { kind: "not"; filter: Filter };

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
  is_root: "boolean",
  tags: "tags",
  metadata: "object",
  metadata_key: "key",
  metadata_value: "any",
  feedback_key: "key",
  feedback_score: "number",
} as const;
export type Field = keyof typeof FIELDS;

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
