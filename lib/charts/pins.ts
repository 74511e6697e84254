import { distinct } from "@/lib/collections";
import { parseFilter } from "@/lib/filters/parse";
import { printFilter } from "@/lib/filters/print";
import type { Filter, Scalar } from "@/lib/filters/tree";
import type { Scorebook } from "@/lib/scores/scorebook";
import type { Metric } from "./metric";
import { lackOfMark } from "./metric-value";

/** A composite as it was named when a chart, view or alert was saved. */
export type Pin = { id: string; name: string };

/** The fields in which a saved definition can name a score. */
interface Naming {
  filter: string;
  metric?: Metric;
  sortKey?: string | null;
  chart?: string | null;
}

type Rename = (key: string) => string;

function renameInFilter(filter: Filter, rename: Rename): Filter {
  if ("filters" in filter) {
    return { ...filter, filters: filter.filters.map((inner) => renameInFilter(inner, rename)) };
  }
  if ("filter" in filter) return { ...filter, filter: renameInFilter(filter.filter, rename) };
  if (filter.kind !== "compare" || filter.field !== "feedback_key") return filter;
  if (filter.operator.endsWith("like")) return filter;
  const one = (key: Scalar) => (typeof key === "string" ? rename(key) : key);
  const { value } = filter;
  return { ...filter, value: Array.isArray(value) ? value.map(one) : one(value) };
}

function renameScores<Definition extends Naming>(definition: Definition, rename: Rename) {
  const { metric, sortKey, chart } = definition;
  const before = parseFilter(definition.filter);
  const after = before && printFilter(renameInFilter(before, rename));
  return {
    ...definition,
    ...(before && after && after !== printFilter(before) && { filter: after }),
    ...(metric?.kind === "score" && { metric: { ...metric, key: rename(metric.key) } }),
    ...(sortKey && { sortKey: rename(sortKey) }),
    ...(chart && { chart: rename(chart) }),
  };
}

/** Stored beside a definition, so that nothing has to be rewritten when a composite is renamed. */
export function pinComposites(definition: Naming, book: Scorebook): Pin[] {
  const names: string[] = [];
  renameScores(definition, (key) => {
    names.push(key);
    return key;
  });
  return distinct(names).flatMap((name) => {
    const composite = book.composites.get(name);
    return composite ? { id: composite.id, name } : [];
  });
}

/** The definition under its composites' present names, and what stops it from working. */
export function followPins<Definition extends Naming>(
  saved: Definition,
  pins: Pin[],
  book: Scorebook,
): { definition: Definition; problem: string | null } {
  const nameById = new Map([...book.composites.values()].map(({ id, name }) => [id, name]));
  const present = new Map(pins.map(({ id, name }) => [name, nameById.get(id)]));
  const definition = renameScores(saved, (key) => present.get(key) ?? key);
  // A new composite of the same name takes a deleted one's place.
  const lost = pins.find(({ id, name }) => !nameById.has(id) && !book.composites.has(name));
  if (lost) return { definition, problem: `The composite ${lost.name} was deleted.` };
  return {
    definition,
    problem: (definition.metric && lackOfMark(definition.metric, book)) ?? null,
  };
}
