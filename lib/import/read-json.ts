import { isUserError, UserError } from "@/lib/errors";
import { elementsOf, type Members, membersOf, readJson } from "@/lib/json/read";
import { isExportedRun } from "@/lib/langsmith/exported-run";
import { staysWhole } from "./column-names";
import { type Cell, type Entry, isRemark, quoted } from "./entry";
import { type JsonSource, linesOf, objectsOf } from "./json-values";
import { rowsOfPage, rowsOfTable } from "./json-wrappers";

const OWN_LINES = ["composite", "attachment", "feedback"] as const;
const DEEPEST_COLUMN = 8;

/** Nested objects become columns with dotted names. */
function addCells(cells: Map<string, Cell>, members: Members, path: string[]): void {
  for (const [key, text] of members) {
    const steps = [...path, key.trim()];
    const name = steps.join(".");
    if (text.startsWith("{") && !staysWhole(name) && steps.length < DEEPEST_COLUMN) {
      addCells(cells, membersOf(text), steps);
    } else if (text !== "null") {
      if (cells.has(name)) throw new UserError(422, `Two values are named ${quoted(name)}.`);
      const json = readJson(text);
      cells.set(name, typeof json.value === "string" ? json.value : json);
    }
  }
}

function entriesOf({ line, text }: JsonSource): Entry[] {
  try {
    const members = membersOf(text);
    const own = OWN_LINES.find((kind) => members.get("steelyard") === `"${kind}"`);
    if (own) return [{ kind: own, line, members }];
    if (isExportedRun(members)) {
      const children = members.get("child_runs");
      const below = children?.startsWith("[") ? elementsOf(children) : [];
      return [
        { kind: "run", line, members },
        ...below.flatMap((child) => entriesOf({ line, text: child })),
      ];
    }
    const page = rowsOfPage({ line, text }, members);
    if (page) return page.flatMap(entriesOf);
    const cells = new Map<string, Cell>();
    addCells(cells, members, []);
    return cells.size > 0 ? [{ kind: "row", line, cells }] : [];
  } catch (error) {
    if (!isUserError(error)) throw error;
    return [{ kind: "unreadable", line, reason: error.message }];
  }
}

async function* filledLines(chunks: AsyncIterable<string>): AsyncGenerator<JsonSource> {
  for await (const { line, text } of linesOf(chunks)) {
    if (text.trim() && !isRemark(text)) yield { line, text: text.trim().replace(/,$/, "") };
  }
}

/** A file that is one object may be a whole table, in either format. */
function entriesOfLone(source: JsonSource): Entry[] {
  const entries = entriesOf(source);
  const rows = entries.length === 1 && entries[0]?.kind === "row" && rowsOfTable(source);
  return rows ? rows.flatMap(entriesOf) : entries;
}

export async function* readJsonEntries(
  head: string,
  chunks: AsyncIterable<string>,
  format: "json" | "jsonl",
): AsyncGenerator<Entry> {
  // By line, one bad row costs no other. That needs a file which really has an object on each.
  const byLine = format === "jsonl" && !/^\s*(\[|\{\s*("[^"]*"\s*:\s*\[\s*)?[\r\n])/.test(head);
  let lone: JsonSource | undefined;
  let count = 0;
  for await (const source of byLine ? filledLines(chunks) : objectsOf(chunks)) {
    if (lone) yield* entriesOf(lone);
    lone = count++ === 0 && !source.listed ? source : undefined;
    if (!lone) yield* entriesOf(source);
  }
  if (lone) yield* entriesOfLone(lone);
}
