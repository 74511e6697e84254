import { z } from "zod";
import { conflict, parse } from "@/lib/base/errors";
import { getComposite, listComposites } from "@/lib/features/composites/read";
import { createComposite, updateComposite } from "@/lib/features/composites/save";
import { type Composite, compositeSchema } from "@/lib/query/scores/composite";
import { isRequired } from "@/lib/query/scores/part";
import { OF_REPLIES, type Save, unchecked, WIRE_NAMES } from "./composites";
import { findOwner, ownerIn, ownerSchema, toWireOwner } from "./owner";
import { offsetPageSchema, pageOf, withoutNulls } from "./query-params";
import { inWireNames } from "./wire-error";

export const formulaAggregation = z.enum(["avg", "sum"]);

/** Whether LangSmith's shape can say all of it. */
const isFormula = ({ level, aggregation, parts }: Composite) =>
  level === "run" &&
  formulaAggregation.safeParse(aggregation).success &&
  parts.every((part) => part.key && isRequired(part) && !part.clamp && part.gate === undefined);

/** Showing or saving another kind in this shape would drop some of its settings. */
export async function getFormula(id: string): Promise<Composite> {
  const composite = await getComposite(id);
  if (isFormula(composite)) return composite;
  throw conflict(`${composite.name} has settings that a formula lacks. Use /api/v1/composites.`);
}

const partSchema = withoutNulls(
  z.strictObject({
    part_type: z.literal("weighted_key").optional(),
    ...unchecked("key", "weight", "min", "max", "lower_is_better"),
  }),
).transform(({ key, weight, min, max, lower_is_better }) => ({
  key,
  weight,
  min,
  max,
  lowerIsBetter: lower_is_better === false ? undefined : lower_is_better,
}));

const formulaSchema = z.strictObject({
  ...unchecked("feedback_key", "pass_mark"),
  ...OF_REPLIES,
  aggregation_type: formulaAggregation,
  formula_parts: z.array(partSchema),
  take_over_key: z.boolean().optional(),
});

const FORMULA_NAMES: Record<string, string> = {
  ...WIRE_NAMES,
  name: "feedback_key",
  aggregation: "aggregation_type",
  parts: "formula_parts",
};

export const toWireFormula = async (composite: Composite) => ({
  id: composite.id,
  ...(await toWireOwner(composite.projectId)),
  feedback_key: composite.name,
  aggregation_type: composite.aggregation,
  formula_parts: composite.parts.map(({ key, weight, min, max, lowerIsBetter }) => ({
    part_type: "weighted_key",
    ...{ key, weight, min, max },
    lower_is_better: lowerIsBetter,
  })),
  pass_mark: composite.passMark,
  created_at: composite.createdAt,
  modified_at: composite.modifiedAt,
});

/** The rules are the composite's own; this only translates names, in errors too. */
async function saveFormula(body: unknown, save: Save) {
  const {
    feedback_key: name,
    aggregation_type: aggregation,
    formula_parts: parts,
    pass_mark: passMark,
    take_over_key: takeOver,
  } = parse(formulaSchema, body);
  try {
    return toWireFormula(
      await save(parse(compositeSchema, { name, aggregation, parts, passMark }), { takeOver }),
    );
  } catch (error) {
    throw inWireNames(error, (field) => FORMULA_NAMES[field] ?? field);
  }
}

export async function createFormula(body: unknown) {
  const owner = await ownerIn(body);
  return saveFormula(body, (...given) => createComposite(owner, ...given));
}

export const updateFormula = (id: string, body: unknown) =>
  saveFormula(body, async (definition, options) => {
    // The SDK knows no pass mark, so only an explicit null removes one.
    const stored = await getFormula(id);
    const { passMark = stored.passMark } = definition;
    return updateComposite(id, { ...definition, passMark }, options);
  });

export const formulaQuerySchema = offsetPageSchema.extend(ownerSchema.shape);

export async function queryFormulas(query: z.output<typeof formulaQuerySchema>) {
  const formulas = (await listComposites(await findOwner(query))).filter(isFormula);
  return Promise.all(pageOf(formulas, query).map(toWireFormula));
}
