import { isUserError, UserError } from "@/lib/errors";
import { elementsOf, type Members, membersOf, readJson } from "@/lib/json/read";
import { isExportedRun } from "@/lib/langsmith/exported-run";
import { isKnownColumn, staysWhole } from "./column-names";
import { brokenAt, type Cell, countLines, type Entry, isRemark, quoted } from "./entry";
import { type JsonSource, linesOf, objectsOf } from "./json-values";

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
    const cells = new Map<string, Cell>();
    addCells(cells, members, []);
    return cells.size > 0 ? [{ kind: "row", line, cells }] : [];
  } catch (error) {
    if (!isUserError(error)) throw error;
    return [{ kind: "unreadable", line, reason: error.message }];
  }
}

const holdsRow = (json: string) =>
  json.startsWith("{") && [...membersOf(json).keys()].some(isKnownColumn);

/** How a whole table was packed into one object, which would otherwise pass for one trace. */
function packingOf(members: [name: string, json: string][]): string | undefined {
  if (members.length < 2) return undefined;
  if (members.every(([, json]) => /^(\{\s*"0"\s*:|\[(?!\s*[{\]]))/.test(json))) return "by column";
  if (members.every(([name, json]) => !isKnownColumn(name) && holdsRow(json))) return "by id";
  return undefined;
}

/** The rows of a file that is one object: those of its list, as in `{"data": […]}`, or itself. */
function unwrap(source: JsonSource): JsonSource[] {
  const [entry] = entriesOf(source);
  if (entry?.kind !== "row") return [source];
  const members = [...membersOf(source.text)];
  const packing = packingOf(members);
  if (packing) {
    throw brokenAt(
      source.line,
      `this JSON is laid out ${packing}. Save a list with an object for each row (in pandas, orient="records").`,
    );
  }
  const lists = members.filter(([, text]) => /^\[\s*\{/.test(text));
  if (members.some(([name]) => staysWhole(name)) || lists.length === 0) return [source];
  const isBatch = lists.every(([name]) => name === "post" || name === "patch");
  if (lists.length > 1 && !isBatch) {
    const names = lists.map(([name]) => quoted(name)).join(" and ");
    throw brokenAt(source.line, `${names} could each be the rows. Save one of them by itself.`);
  }
  let { line } = source;
  let at = 0;
  return lists
    .flatMap(([, list]) => elementsOf(list, Number.POSITIVE_INFINITY))
    .map((text) => {
      const next = source.text.indexOf(text, at);
      line += countLines(source.text.slice(at, next));
      at = next;
      return { line, text };
    });
}

export async function* readJsonEntries(
  head: string,
  chunks: AsyncIterable<string>,
  format: "json" | "jsonl",
): AsyncGenerator<Entry> {
  // By line, one bad row costs no other. That needs a file which really has an object on each.
  if (format === "jsonl" && !/^\s*(\[|\{\s*[\r\n])/.test(head)) {
    for await (const { line, text } of linesOf(chunks)) {
      if (text.trim() && !isRemark(text))
        yield* entriesOf({ line, text: text.trim().replace(/,$/, "") });
    }
    return;
  }
  let lone: JsonSource | undefined;
  let count = 0;
  for await (const source of objectsOf(chunks)) {
    if (lone) yield* entriesOf(lone);
    lone = count++ === 0 && !source.listed ? source : undefined;
    if (!lone) yield* entriesOf(source);
  }
  for (const source of lone ? unwrap(lone) : []) yield* entriesOf(source);
}
