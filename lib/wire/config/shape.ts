// The JSON Schema also steers the reader and the writer, so the three cannot disagree.
import { z } from "zod";
import { dig } from "@/lib/base/json/dig";
import { DEFAULT_IDLE_SECONDS } from "@/lib/features/evaluators/schema";
import { configSchema } from "./schema";

export interface Shape {
  type?: string | string[];
  properties?: Record<string, Shape>;
  required?: string[];
  additionalProperties?: Shape | false;
  items?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
}

/** Optional fields that mean the same with these values as without. */
export const IMPLIED: Record<string, unknown> = {
  lowerIsBetter: false,
  clamp: false,
  reduce: "mean",
  ifMissing: "no_score",
  takeOverKey: false,
  idleSeconds: DEFAULT_IDLE_SECONDS,
};

/** How a file spells a field or a choice. */
export const spell = (name: string) => name.replace(/[A-Z]/g, (upper) => `_${upper.toLowerCase()}`);

export const spellChoice = (choice: unknown) =>
  typeof choice === "string" ? spell(choice) : choice;

function describe(isSpelled: boolean) {
  return z.toJSONSchema(configSchema, {
    io: "input",
    // The one that editors' YAML support knows best.
    target: "draft-7",
    override({ zodSchema, jsonSchema }) {
      const shape = jsonSchema as Shape;
      const { def } = zodSchema._zod;
      // Zod leaves out the default of a value that it transforms.
      if (def.type === "default") shape.default = def.defaultValue;
      const fields = Object.entries(shape.properties ?? {});
      for (const [name, field] of fields) if (name in IMPLIED) field.default = IMPLIED[name];
      if (shape.properties) shape.additionalProperties = false;
      if (!isSpelled) return;
      shape.properties &&= Object.fromEntries(fields.map(([name, field]) => [spell(name), field]));
      shape.required &&= shape.required.map(spell);
      shape.enum &&= shape.enum.map(spellChoice);
      shape.const &&= spellChoice(shape.const);
    },
  });
}

export const configJsonSchema = (): object => describe(true);

export const FILE_SHAPE = describe(false) as Shape;

/** The forms that a value may take. */
export const formsOf = (shape: Shape): Shape[] =>
  (shape.anyOf ?? shape.oneOf)?.flatMap(formsOf) ?? [shape];

export const formsOfType = (shape: Shape, ...types: string[]) =>
  formsOf(shape).filter((form) => [form.type].flat().some((type) => types.includes(type ?? "")));

export const choicesOf = (shape: Shape): unknown[] =>
  formsOf(shape).flatMap((form) => form.enum ?? (form.const === undefined ? [] : [form.const]));

/** The field that tells several kinds of object apart. */
export const tagOf = (forms: Shape[]) =>
  forms.length > 1
    ? Object.entries(forms[0]?.properties ?? {}).find(([, field]) => "const" in field)?.[0]
    : undefined;

/** The kind of object that a value is, however its tag is spelled. */
export function formFor(forms: Shape[], value: object): Shape | undefined {
  const tag = tagOf(forms);
  if (!tag) return forms[0];
  const plain = (choice: unknown) =>
    (typeof choice === "string" ? choice : "").toLowerCase().replaceAll("_", "");
  return forms.find((form) => plain(form.properties?.[tag]?.const) === plain(dig(value, tag)));
}
