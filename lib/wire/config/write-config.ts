import { isDeepStrictEqual } from "node:util";
import { Document, isScalar, Scalar, visit } from "yaml";
import { dig } from "@/lib/base/json/dig";
import { KINDS, type Kind } from "./report";
import { type Items, VERSION } from "./schema";
import {
  choicesOf,
  FILE_SHAPE,
  formFor,
  formsOfType,
  IMPLIED,
  type Shape,
  spell,
  spellChoice,
} from "./shape";

export interface Item {
  kind: Kind;
  value: Items[Kind];
}

const byCodeUnit = (a: string, b: string) => Number(a > b) - Number(a < b);

const isDefault = (value: unknown, shape: Shape) =>
  value === undefined || isDeepStrictEqual(value, shape.default ?? null);

/** The schema's fields in its order, and so nothing else that the value holds, such as an id. */
function writeValue(value: unknown, shape: Shape): unknown {
  if (Array.isArray(value)) {
    return value.map((item) => writeValue(item, formsOfType(shape, "array")[0]?.items ?? {}));
  }
  if (typeof value !== "object" || value === null) {
    return choicesOf(shape).includes(value) ? spellChoice(value) : value;
  }
  const { properties } = formFor(formsOfType(shape, "object"), value) ?? {};
  if (!properties) return new Map(Object.entries(value).sort(([a], [b]) => byCodeUnit(a, b)));
  return Object.fromEntries(
    Object.entries(properties).flatMap(([name, field]) => {
      const given = dig(value, name);
      const isUnset = given === null && name in IMPLIED;
      return isUnset || isDefault(given, field) ? [] : [[spell(name), writeValue(given, field)]];
    }),
  );
}

function toYaml(value: unknown): string {
  // Other tools may read YAML 1.1, where `no` is not text.
  const document = new Document(value, { aliasDuplicateObjects: false, compat: "yaml-1.1" });
  visit(document, {
    Pair(_, { key, value }) {
      if (!isScalar(key) || !isScalar(value) || typeof value.value !== "string") return;
      // A block of nothing but white space would not read back the same.
      if (value.value.trim() === "") value.type = Scalar.QUOTE_DOUBLE;
      else if (key.value === "code" || key.value === "prompt") value.type = Scalar.BLOCK_LITERAL;
    },
  });
  return document.toString({ lineWidth: 0, blockQuote: "literal", doubleQuotedAsJSON: true });
}

const plainOf = ({ kind, value }: Item) =>
  writeValue(value, FILE_SHAPE.properties?.[kind]?.items ?? {});

/** Two items mean the same where this gives the same text. */
export const writeItem = (item: Item) => toYaml(plainOf(item));

/** Sorted by name, so that two projects with the same definitions give the same file. */
export function writeConfig(items: Item[]): string {
  const sorted = items.toSorted((a, b) => byCodeUnit(a.value.name, b.value.name));
  const sections = KINDS.flatMap((kind) => {
    const listed = sorted.filter((item) => item.kind === kind).map(plainOf);
    return listed.length > 0 ? toYaml({ [kind]: listed }) : [];
  });
  return [toYaml({ version: VERSION }), ...sections].reduce(
    // A blank line would join a block that keeps its last line breaks.
    (text, section) => text + (/\|\d?\+/.test(text) ? "" : "\n") + section,
  );
}
