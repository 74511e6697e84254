import { invalid } from "@/lib/base/errors";
import { isRecord } from "@/lib/base/json/json-text";
import { parseJson } from "@/lib/base/json/parse-json";
import type { Prisma } from "@/lib/platform/db/generated/client";
import type { Filter } from "@/lib/query/filters/tree";

type Where = Prisma.ExampleWhereInput;

const entry = (...keyAndValue: unknown[]) => JSON.stringify(keyAndValue);

/** As a list of texts, since `jsonb` refuses some strings and numbers that JSON allows. */
export const metadataEntries = (metadata: object) =>
  Object.entries(metadata).flatMap(([key, value]) => [entry(key), entry(key, value)]);

/** The SDKs see an example's splits as its metadata's `dataset_split`. */
export const hasMetadata = ({
  dataset_split: splits,
  ...rest
}: Record<string, unknown>): Where => ({
  metadataEntries: { hasEvery: metadataEntries(rest) },
  splits: splits === undefined ? undefined : { hasEvery: [splits].flat().map(String) },
});

export function passesFilter(filter: Filter): Where {
  if ("filters" in filter) return { [filter.kind.toUpperCase()]: filter.filters.map(passesFilter) };
  if (filter.kind === "not") return { NOT: passesFilter(filter.filter) };
  if (filter.kind === "compare") {
    const { operator, field, value } = filter;
    if (operator === "eq" && field === "metadata_key")
      return { metadataEntries: { has: entry(value) } };
    const wanted = operator === "has" && field === "metadata" && parseJson(String(value));
    if (isRecord(wanted)) return hasMetadata(wanted);
  }
  throw invalid(
    "filter",
    "Examples are filtered by has(metadata, …) and exists(metadata, …), with and, or and not.",
  );
}
