import { elementsOf, membersOf } from "./read";

/** An object of members that are each JSON text already. */
export const objectText = (members: Iterable<readonly [string, string]>) =>
  `{${Array.from(members, ([key, text]) => `${JSON.stringify(key)}:${text}`).join(",")}}`;

/** Indented for reading, with every digit and escape as it was. */
export function indented(json: string, indent = ""): string {
  const text = json.trim();
  const inner = `${indent}  `;
  const items = text.startsWith("{")
    ? Array.from(membersOf(text), ([key, one]) => `${JSON.stringify(key)}: ${indented(one, inner)}`)
    : text.startsWith("[")
      ? elementsOf(text, Number.POSITIVE_INFINITY).map((one) => indented(one, inner))
      : [];
  if (items.length === 0) return text;
  return `${text[0]}\n${items.map((item) => inner + item).join(",\n")}\n${indent}${text.at(-1)}`;
}
