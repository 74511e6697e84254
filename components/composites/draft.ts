import { sum } from "@/lib/collections";
import { type CompositeDefinition, compositeSchema, type Part } from "@/lib/composites/schema";

/** The weight stays text while it is typed, so that "-" and "0." survive. */
export type DraftPart = Omit<Part, "weight"> & { weight: string };
export type Draft = Omit<CompositeDefinition, "parts"> & { parts: DraftPart[] };

/** Messages by dotted path, such as `parts.0.weight`. */
export type FieldErrors = Partial<Record<string, string>>;

export const toDraft = (saved?: CompositeDefinition): Draft => ({
  name: saved?.name ?? "",
  aggregation: saved?.aggregation ?? "avg",
  parts: saved?.parts.map((part) => ({ ...part, weight: String(part.weight) })) ?? [],
});

/** NaN for text that is not a number, blank included. */
export const weightOf = ({ weight }: DraftPart) =>
  weight.trim() === "" ? Number.NaN : Number(weight);

export const toDefinition = (draft: Draft): CompositeDefinition => ({
  ...draft,
  parts: draft.parts.map((part) => ({ ...part, weight: weightOf(part) })),
});

export function draftErrors(draft: Draft): FieldErrors {
  const issues = compositeSchema.safeParse(toDefinition(draft)).error?.issues ?? [];
  return Object.fromEntries(
    issues.toReversed().map(({ path, message }) => [path.join("."), message]),
  );
}

/** The weight that every part has, if they agree. */
export function commonWeight(parts: DraftPart[]) {
  const [first = 1, ...rest] = parts.map(weightOf);
  return first > 0 && rest.every((weight) => weight === first) ? first : undefined;
}

/** Equal weights stay equal. */
export const withPart = (parts: DraftPart[], key: string): DraftPart[] =>
  parts.some((part) => part.key === key)
    ? parts
    : [...parts, { key, weight: String(commonWeight(parts) ?? 1) }];

/** Each weight's size as a share of them all. Null while that is undefined. */
export function shares(parts: DraftPart[]) {
  const sizes = parts.map((part) => Math.abs(weightOf(part)));
  const total = sum(sizes);
  return sizes.map((size) => (total > 0 && Number.isFinite(total) ? size / total : null));
}

/** A round range for the sliders that holds every weight, with room to grow. */
export function sliderScale(parts: DraftPart[]) {
  const weights = parts.map(weightOf).filter(Number.isFinite);
  const largest = Math.max(0, ...weights.map(Math.abs)) || 1;
  const unit = Math.max(0.1, 10 ** Math.floor(Math.log10(largest)));
  const max = largest < 1 ? 1 : unit * (largest < 5 * unit ? 5 : 10);
  return { min: weights.some((weight) => weight < 0) ? -max : 0, max, step: unit / 10 };
}
export type SliderScale = ReturnType<typeof sliderScale>;
