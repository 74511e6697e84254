import { invalid, isUserError, parse, plainMessage, UserError } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { objectText } from "@/lib/base/json/object-text";
import { type Members, membersOf } from "@/lib/base/json/read";
import { splitsSchema } from "@/lib/query/datasets/schema";
import { isNamed } from "@/lib/wire/import/column-names";
import { type Cell, jsonIn, quoted, textOf, toCell } from "@/lib/wire/import/entry";
import { guessRoles } from "./guess-roles";
import type { ExampleRole } from "./options";
import type { Row, Table } from "./read-table";

/** The column that holds a whole object of each, and the start of a column with one field. */
export const GROUPS = { input: "inputs", reference: "outputs", metadata: "metadata" } as const;
type Group = keyof typeof GROUPS;

const PREFIXES = { input: /^inputs?\./i, reference: /^outputs?\./i, metadata: /^metadata\./i };

const refusal = (reason: string) => new UserError(422, reason);

function fieldsOf(cells: [string, Cell][], group: Group): Members | undefined {
  const fields: Members = new Map();
  for (const [name, cell] of cells) {
    const isWhole = isNamed(name, GROUPS[group]);
    const whole = isWhole ? jsonIn(cell, "{") : undefined;
    if (isWhole && !whole && textOf(cell).startsWith("{")) {
      throw refusal(`Column ${quoted(name)} starts as a JSON object, and is not one.`);
    }
    // A spreadsheet's cell is text, whatever it looks like.
    const json = typeof cell === "string" ? JSON.stringify(cell) : cell.text;
    const own: Members = whole
      ? membersOf(whole.text)
      : new Map([[name.replace(PREFIXES[group], ""), json]]);
    for (const [key, text] of own) {
      if (fields.has(key)) throw refusal(`Two columns give the field ${quoted(key)}.`);
      fields.set(key, text);
    }
  }
  return cells.length > 0 ? fields : undefined;
}

const splitsIn = (cell: Cell): unknown[] =>
  (jsonIn(cell, "[")?.value as unknown[] | undefined) ?? [textOf(cell).trim()].filter(Boolean);

function toExample({ cells }: Row, roles: Map<string, ExampleRole>) {
  const under = (role: ExampleRole) => [...cells].filter(([name]) => roles.get(name) === role);
  function idUnder(role: ExampleRole) {
    const [name = "", cell = ""] = under(role)[0] ?? [];
    const text = textOf(cell).trim();
    if (text && !toUuid(text)) throw refusal(`Column ${quoted(name)} holds no UUID.`);
    return toUuid(text);
  }
  const groupOf = (group: Group) => fieldsOf(under(group), group);
  const [inputs, outputs, metadata] = [groupOf("input"), groupOf("reference"), groupOf("metadata")];
  if (!inputs) throw refusal("It has no input.");
  // The SDKs list an example's splits among its metadata.
  const listed = metadata?.get("dataset_split");
  const isBare = metadata?.delete("dataset_split") && metadata.size === 0;
  const splitCells = under("split").map(([, cell]) => cell);
  if (listed && splitCells.length === 0) splitCells.push(toCell(listed));
  return {
    id: idUnder("id"),
    sourceRunId: idUnder("source"),
    inputs: objectText(inputs),
    outputs: outputs ? objectText(outputs) : null,
    metadata: metadata && !isBare ? objectText(metadata) : null,
    splits: parse(splitsSchema, splitCells.flatMap(splitsIn)),
  };
}
export type ReadExample = ReturnType<typeof toExample>;

/** The examples that a table holds, with the roles `chosen` in place of the guessed ones. */
export function toExamples(table: Table, chosen: [string, ExampleRole][]) {
  const roles = guessRoles(table);
  for (const [name, role] of chosen) {
    if (!roles.has(name)) throw invalid("column", `No column named ${quoted(name)} has a value.`);
    roles.set(name, role);
  }
  const examples: ReadExample[] = [];
  const refused = [...table.refused];
  const hasInput = [...roles.values()].includes("input");
  const ids = new Map<string | undefined, number>();
  for (const row of hasInput ? table.rows : []) {
    try {
      const example = toExample(row, roles);
      const twin = example.id && ids.get(example.id);
      if (twin) throw refusal(`Line ${twin} has the same id. Clear it to add a new example.`);
      ids.set(example.id, row.line);
      examples.push(example);
    } catch (error) {
      if (!isUserError(error)) throw error;
      refused.push({ line: row.line, reason: plainMessage(error) });
    }
  }
  const columns = Array.from(roles, ([name, role]) => ({ name, role }));
  return { columns, hasInput, examples, refused: refused.sort((a, b) => a.line - b.line) };
}
