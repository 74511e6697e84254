import { UserError } from "@/lib/base/errors";
import { elementsOf, type Members, membersOf } from "@/lib/base/json/read";
import { isExportedRun } from "@/lib/wire/langsmith/exported-run";
import { staysWhole } from "./column-names";
import { type Cell, type Entry, entriesAt, isRemark, type Part, quoted, toCell } from "./entry";
import { type JsonSource, linesOf, objectsOf } from "./json-values";
import { refuseManyResults, rowsOfPage, rowsOfTable } from "./json-wrappers";
import { readToolRecord } from "./tools/read-tool";

const OWN_LINES = ["composite", "attachment", "feedback"] as const;
const DEEPEST_COLUMN = 8;

/** Nested objects become columns with dotted names. */
function addCells(cells: Map<string, Cell>, members: Members, path: string[], depth: number): void {
  for (const [key, text] of members) {
    const steps = [...path, key.trim()];
    const name = steps.join(".");
    if (text.startsWith("{") && !staysWhole(name) && steps.length < depth) {
      addCells(cells, membersOf(text), steps, depth);
    } else if (text !== "null") {
      if (cells.has(name)) throw new UserError(422, `Two values are named ${quoted(name)}.`);
      cells.set(name, toCell(text));
    }
  }
}

function partsOf(source: JsonSource, depth: number): Part[] {
  const entriesOf = readerTo(depth);
  const members = membersOf(source.text);
  const own = OWN_LINES.find((kind) => members.get("steelyard") === `"${kind}"`);
  if (own) return [{ kind: own, members }];
  if (isExportedRun(members)) {
    const children = members.get("child_runs");
    const below = children?.startsWith("[") ? elementsOf(children) : [];
    return [{ kind: "run", members }, ...below.flatMap((text) => entriesOf({ ...source, text }))];
  }
  const fromTool = readToolRecord([...members].map(([name, text]) => [name, toCell(text)]));
  if (fromTool) return fromTool;
  const page = rowsOfPage(source, members);
  if (page) return page.flatMap(entriesOf);
  const table = source.isAlone && rowsOfTable(source);
  if (table) return table.flatMap(entriesOf);
  refuseManyResults(members);
  const cells = new Map<string, Cell>();
  addCells(cells, members, [], depth);
  return cells.size > 0 ? [{ kind: "row", cells }] : [];
}

const readerTo =
  (depth: number) =>
  (source: JsonSource): Entry[] =>
    entriesAt(source.line, () => partsOf(source, depth));

async function* filledLines(chunks: AsyncIterable<string>): AsyncGenerator<JsonSource> {
  for await (const { line, text } of linesOf(chunks)) {
    if (text.trim() && !isRemark(text)) yield { line, text: text.trim().replace(/,$/, "") };
  }
}

export async function* readJsonEntries(
  head: string,
  chunks: AsyncIterable<string>,
  format: "json" | "jsonl",
  depth = DEEPEST_COLUMN,
): AsyncGenerator<Entry> {
  const entriesOf = readerTo(depth);
  // By line, one bad row costs no other. That needs a file which really has an object on each.
  const byLine = format === "jsonl" && !/^\s*(\[|\{\s*("[^"]*"\s*:\s*\[\s*)?[\r\n])/.test(head);
  let lone: JsonSource | undefined;
  let count = 0;
  for await (const source of byLine ? filledLines(chunks) : objectsOf(chunks)) {
    if (lone) yield* entriesOf(lone);
    lone = count++ === 0 && !source.listed ? source : undefined;
    if (!lone) yield* entriesOf(source);
  }
  if (lone) yield* entriesOf({ ...lone, isAlone: true });
}
