import type { Split } from "@/lib/features/charts/metric";
import { inSplit } from "@/lib/features/charts/runs-behind";
import { joinConditions } from "@/lib/query/filters/conditions";
import { printFilter } from "@/lib/query/filters/print";
import type { Filter } from "@/lib/query/filters/tree";
import type { Facets } from "@/lib/query/runs/replies";

export const groupOf = (split: Split, value: string) =>
  printFilter(joinConditions([inSplit(split, value)]) as Filter);

/** The two commonest values as groups, in order of name, so that the earlier release is the baseline. */
export function firstGroups(split: Split, commonestFirst: string[]) {
  const [a = "", b = ""] = commonestFirst
    .slice(0, 2)
    .sort(new Intl.Collator("en", { numeric: true }).compare)
    .map((value) => groupOf(split, value));
  return { a, b };
}

/** The commonest first. */
export function valuesOf(split: Split, facets?: Facets): string[] {
  if (split.by === "metadata")
    return facets?.metadata.find(({ key }) => key === split.key)?.values ?? [];
  return { tag: facets?.tags, name: facets?.names, model: facets?.models }[split.by] ?? [];
}

const NAMES_VARIANT = /variant|prompt|experiment|release|version|revision|model/i;

/** What the project's traces are likeliest to be compared by. */
export function likelySplit(facets?: Facets): Split | undefined {
  const few =
    facets?.metadata.filter(({ values }) => values.length > 1 && values.length < 20) ?? [];
  const { key } = few.find(({ key }) => NAMES_VARIANT.test(key)) ?? few[0] ?? {};
  return key === undefined ? undefined : { by: "metadata", key };
}
