import { z } from "zod";
import { parse } from "@/lib/base/errors";
import { listComposites } from "@/lib/features/composites/read";
import { createComposite, type SaveOptions, updateComposite } from "@/lib/features/composites/save";
import { type Composite, type CompositeInput, compositeSchema } from "@/lib/query/scores/composite";
import type { Part } from "@/lib/query/scores/part";
import { findOwner, ownerIn, ownerSchema, toWireOwner } from "./owner";
import { withoutNulls } from "./query-params";
import { inWireNames } from "./wire-error";

/** Fields that the composite's own schema checks, or that only a reply gives a meaning. */
export const unchecked = <Name extends string>(...names: Name[]) =>
  Object.fromEntries(names.map((name) => [name, z.unknown().optional()])) as Record<
    Name,
    z.ZodOptional<z.ZodUnknown>
  >;

export const OF_REPLIES = unchecked("id", "session_id", "dataset_id", "created_at", "modified_at");

export const WIRE_NAMES: Record<string, string> = {
  lowerIsBetter: "lower_is_better",
  ifMissing: "if_missing",
  passMark: "pass_mark",
  errorScore: "error_score",
};

export const wireAggregation = z.enum(["average", "sum", "min", "max"]);

const partSchema = withoutNulls(
  z.strictObject({
    ...unchecked("key", "metric", "weight", "min", "max", "lower_is_better"),
    ...unchecked("clamp", "reduce", "if_missing", "gate"),
  }),
).transform(({ lower_is_better, if_missing, ...part }) => ({
  ...part,
  lowerIsBetter: lower_is_better,
  ifMissing: if_missing,
}));

const bodySchema = withoutNulls(
  z.strictObject({
    ...OF_REPLIES,
    ...unchecked("name", "level", "pass_mark", "error_score", "version"),
    aggregation: wireAggregation,
    parts: z.array(partSchema),
    take_over_key: z.boolean().optional(),
  }),
);

const toWirePart = ({ lowerIsBetter, ifMissing, ...part }: Part) => ({
  ...part,
  lower_is_better: lowerIsBetter,
  if_missing: ifMissing,
});

export const toWireComposite = async (composite: Composite) => ({
  id: composite.id,
  ...(await toWireOwner(composite.projectId)),
  name: composite.name,
  level: composite.level,
  aggregation: composite.aggregation === "avg" ? "average" : composite.aggregation,
  parts: composite.parts.map(toWirePart),
  pass_mark: composite.passMark,
  error_score: composite.errorScore,
  version: composite.version,
  created_at: composite.createdAt,
  modified_at: composite.modifiedAt,
});

export type Save = (input: CompositeInput, options: SaveOptions) => Promise<Composite>;

/** The rules are the composite's own; this only translates names, in errors too. */
async function saveComposite(body: unknown, save: Save) {
  const { pass_mark, error_score, take_over_key, aggregation, ...given } = parse(bodySchema, body);
  const definition = {
    ...given,
    aggregation: aggregation === "average" ? "avg" : aggregation,
    passMark: pass_mark,
    errorScore: error_score,
  };
  try {
    const options = { takeOver: take_over_key };
    return toWireComposite(await save(parse(compositeSchema, definition), options));
  } catch (error) {
    throw inWireNames(error, (field) => WIRE_NAMES[field] ?? field);
  }
}

export async function postComposite(body: unknown) {
  const owner = await ownerIn(body);
  return saveComposite(body, (...given) => createComposite(owner, ...given));
}

export const putComposite = (id: string, body: unknown) =>
  saveComposite(body, (...given) => updateComposite(id, ...given));

export const compositeQuerySchema = ownerSchema;

export const queryComposites = async (query: z.output<typeof compositeQuerySchema>) =>
  Promise.all((await listComposites(await findOwner(query))).map(toWireComposite));
