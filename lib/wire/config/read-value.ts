// YAML would guess that `model: 4.10` is the number 4.1. Here each scalar arrives as text, and the
// schema says what it is.
import { diffChars } from "diff";
import { sum } from "@/lib/base/collections";
import { clip } from "@/lib/base/text";
import type { Path } from "./report";
import { choicesOf, formFor, formsOfType, type Shape, spell, spellChoice, tagOf } from "./shape";

/** A refused value reads as undefined. */
export type Refuse = (path: Path, message: string) => undefined;

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const BOOLEAN = /^(?:(true|yes|on)|false|no|off)$/i;

const anyOf = (choices: unknown[]) =>
  new Intl.ListFormat("en", { type: "disjunction" }).format(
    choices.map((choice) => `${spellChoice(choice)}`),
  );

function expected(shape: Shape): string {
  const isOpen = (type: string) => formsOfType(shape, type).some((form) => !choicesOf(form).length);
  const kinds = Object.entries({
    string: "text",
    number: "a number such as 0.5",
    integer: "a whole number",
    boolean: "true or false",
    array: "a list, with a dash before each item",
    object: "fields, each as “name: value”",
  }).flatMap(([type, words]) => (isOpen(type) ? words : []));
  return `Expected ${anyOf([...choicesOf(shape), ...kinds])}`;
}

function whyUnknown(typed: string, known: string[]): string {
  const editsTo = (name: string) =>
    sum(
      diffChars(typed.slice(0, 40), name, { ignoreCase: true }).map((part) =>
        part.added || part.removed ? part.count : 0,
      ),
    );
  const [near] = known.filter((name) => editsTo(name) <= 2).sort((a, b) => editsTo(a) - editsTo(b));
  return `There is no such field. ${near ? `Did you mean ${near}?` : `Use ${anyOf(known)}.`}`;
}

function readScalar(text: string, shape: Shape): unknown {
  const choice = choicesOf(shape).find((one) => `${spellChoice(one)}` === text.toLowerCase());
  if (choice !== undefined) return choice;
  const takes = (...types: string[]) =>
    formsOfType(shape, ...types).some((form) => choicesOf(form).length === 0);
  if (takes("number", "integer") && NUMBER.test(text)) return Number(text);
  if (takes("boolean") && BOOLEAN.test(text)) return !!BOOLEAN.exec(text)?.[1];
  return takes("string") ? text : undefined;
}

function readFields(given: object, forms: Shape[], path: Path, refuse: Refuse) {
  const form = formFor(forms, given);
  if (!form) {
    const tag = tagOf(forms) ?? "";
    const tags = forms.map(({ properties }) => properties?.[tag]?.const);
    return refuse([...path, tag], `Expected ${anyOf(tags)}.`);
  }
  const { properties = {}, additionalProperties: ofAnyName, required = [] } = form;
  const names = Object.keys(properties);
  const fields = Object.entries(given).flatMap(([typed, value]) => {
    const name = ofAnyName ? typed : names.find((one) => spell(one) === typed);
    const shape = ofAnyName || (name && properties[name]);
    if (!shape) return refuse([...path, typed], whyUnknown(typed, names.map(spell))) ?? [];
    // A field with nothing after it counts as left out, unless null means something there.
    if (value === null && formsOfType(shape, "null").length === 0) return [];
    return [[name, readValue(value, shape, [...path, typed], refuse)]];
  });
  for (const name of required.filter((one) => !fields.some(([found]) => found === one))) {
    refuse([...path, spell(name)], "This field is missing.");
  }
  return Object.fromEntries(fields);
}

/** The value as the features name and type it. */
export function readValue(value: unknown, shape: Shape, path: Path, refuse: Refuse): unknown {
  if (typeof value === "string") {
    const read = readScalar(value, shape);
    return read ?? refuse(path, `${expected(shape)}, and found “${clip(value, 40)}”.`);
  }
  const [list] = formsOfType(shape, "array");
  const objects = formsOfType(shape, "object");
  if (value === null) {
    return formsOfType(shape, "null").length > 0 ? null : refuse(path, `${expected(shape)}.`);
  }
  if (Array.isArray(value) && list) {
    return value.map((item, at) => readValue(item, list.items ?? {}, [...path, at], refuse));
  }
  if (!Array.isArray(value) && typeof value === "object" && objects.length > 0) {
    return readFields(value, objects, path, refuse);
  }
  const hint =
    formsOfType(shape, "string").length > 0 && " Put it in quotes, or in a block after |.";
  return refuse(path, `${expected(shape)}.${hint || ""}`);
}
