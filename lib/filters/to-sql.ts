import { and, or, raw, type Sql, sql } from "@/lib/db/sql";
import { JsonText } from "@/lib/json/json-text";
import { indexedMetadata, metadataText } from "@/lib/runs/metadata";
import type { Scorebook } from "@/lib/scores/scorebook";
import { deniedBy, matchSql, not, type SqlType } from "./match-sql";
import { feedbackPair, metadataPair, type PairTest, type Target } from "./pairs-sql";
import { payloadPair, payloadSql, searchSql } from "./payload-sql";
import { type Comparison, compare, type Field, type Filter, PAIRS } from "./tree";

const COLUMNS = {
  id: ["id", "uuid"],
  trace_id: ["trace_id", "uuid"],
  parent_run_id: ["parent_id", "uuid"],
  name: ["name", "text"],
  run_type: ["run_type", "text"],
  status: ["status", "text"],
  thread_id: ["thread_id", "text"],
  start_time: ["start_time", "timestamptz"],
  end_time: ["end_time", "timestamptz"],
  latency: ["latency", "float8"],
  prompt_tokens: ["input_tokens", "float8"],
  completion_tokens: ["output_tokens", "float8"],
  total_tokens: ["total_tokens", "float8"],
} satisfies Partial<Record<Field, [string, SqlType]>>;

/** The key tests that value tests refer to, by key field. */
type Keys = Partial<Record<Field, Comparison[]>>;

const KEY_FIELDS = PAIRS.map(([key]) => key);

/** A test of keys alone: one comparison, or an `or` of several. */
function keysIn(filter: Filter): Keys {
  const tests = filter.kind === "or" ? filter.filters : [filter];
  const field = KEY_FIELDS.find((key) =>
    tests.every((t) => t.kind === "compare" && t.field === key),
  );
  return field ? { [field]: tests } : {};
}

/** In an `and`, a value test belongs to the nearest key test before it, or else the first after. */
function allSql(target: Target, filters: Filter[], outer: Keys): Sql {
  const own = filters.map(keysIn);
  let keys: Keys = Object.assign({ ...outer }, ...own.toReversed());
  const conditions = filters.map((filter, index) => {
    keys = { ...keys, ...own[index] };
    return compile(target, filter, keys);
  });
  // A key test is implied by a value test that follows it, and is as costly.
  return and(conditions.filter((_, index) => !isImplied(filters[index], filters[index + 1])));
}

const isImplied = (key?: Filter, value?: Filter) =>
  key?.kind === "compare" &&
  value?.kind === "compare" &&
  key.field !== "metadata_key" &&
  PAIRS.some((pair) => pair[0] === key.field && pair[1] === value.field) &&
  !deniedBy(key);

/** A negative test holds where no entry passes its opposite. */
function existence(test: Comparison, exists: (test: Comparison) => Sql): Sql {
  const denied = test.value === null ? undefined : deniedBy(test);
  return denied ? not(exists(denied)) : exists(test);
}

function valueSql(target: Target, pair: PairTest, test: Comparison, keys?: Comparison[]): Sql {
  if (keys && !keys.some(deniedBy)) return pair(target, keys, test);
  return existence(test, (value) => pair(target, undefined, value));
}

function comparisonSql(target: Target, test: Comparison, keys: Keys): Sql {
  const run = raw(target.run);
  const isRoot = sql`(${run}.is_head AND ${run}.parent_id IS NULL)`;
  switch (test.field) {
    case "feedback_key":
      return existence(test, (key) => feedbackPair(target, [key]));
    case "feedback_score":
      return valueSql(target, feedbackPair, test, keys.feedback_key);
    case "metadata_key":
      return existence(test, (key) => metadataPair(target, [key]));
    case "metadata_value":
      return valueSql(target, metadataPair, test, keys.metadata_key);
    case "input_key":
      return existence(test, (key) => payloadPair("inputs")(target, [key]));
    case "input_value":
      return valueSql(target, payloadPair("inputs"), test, keys.input_key);
    case "output_key":
      return existence(test, (key) => payloadPair("outputs")(target, [key]));
    case "output_value":
      return valueSql(target, payloadPair("outputs"), test, keys.output_key);
    case "inputs":
    case "outputs":
    case "error": {
      const { field } = test;
      return existence(test, (own) => payloadSql(target, field, own));
    }
    case "metadata": {
      const pairs = [...indexedMetadata(new JsonText(`{"metadata":${test.value}}`))];
      return and(
        pairs.map(([key, value]) =>
          metadataPair(
            target,
            [compare("eq", "metadata_key", key)],
            compare("eq", "metadata_value", value),
          ),
        ),
      );
    }
    case "tags":
      return existence(test, ({ value }) => {
        const tags = [value].flat().map(metadataText);
        return sql`${run}.tags && ${tags}::text[]`;
      });
    case "is_root":
      return (test.operator === "eq") === test.value ? isRoot : sql`NOT ${isRoot}`;
    case "execution_order":
      return matchSql(sql`(CASE WHEN ${isRoot} THEN 1 ELSE 2 END)`, "float8", test);
    default: {
      const [column, type] = COLUMNS[test.field];
      return existence(test, (own) => matchSql(sql`${run}.${raw(column)}`, type, own));
    }
  }
}

/** OFFSET 0 keeps this to one index look-up for each run, so that a slice reads only its own. */
function inTraceSql({ book, run }: Target, filter: Filter, rootOnly: boolean): Sql {
  const alias = `${run}t`;
  const [own, other] = [raw(run), raw(alias)];
  const among = and([
    sql`${other}.project_id = ${own}.project_id`,
    rootOnly && sql`${other}.is_head`,
    filterSql(filter, book, alias),
  ]);
  return sql`EXISTS (SELECT FROM (SELECT * FROM runs ${other} WHERE ${other}.trace_id = ${own}.trace_id OFFSET 0) ${other}
    WHERE ${among})`;
}

function compile(target: Target, filter: Filter, keys: Keys): Sql {
  switch (filter.kind) {
    case "and":
      return allSql(target, filter.filters, keys);
    case "or":
      return or(filter.filters.map((branch) => compile(target, branch, keys)));
    case "not":
      return not(compile(target, filter.filter, keys));
    case "trace_filter":
    case "tree_filter":
      return inTraceSql(target, filter.filter, filter.kind === "trace_filter");
    case "search":
      return searchSql(target, filter.text);
    case "compare":
      return comparisonSql(target, filter, keys);
  }
}

/** The condition on the `runs` row aliased `run`. */
export const filterSql = (filter: Filter, book: Scorebook, run = "r"): Sql =>
  compile({ book, run }, filter, {});
