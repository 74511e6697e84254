import { elementsOf, type Members, membersOf } from "@/lib/json/read";
import { isExportedRun } from "@/lib/langsmith/exported-run";
import { isKnownColumn, staysWhole } from "./column-names";
import { brokenAt, countLines, quoted } from "./entry";
import type { JsonSource } from "./json-values";

type Member = [name: string, json: string];

const holdsRow = (json: string) =>
  json.startsWith("{") && [...membersOf(json).keys()].some(isKnownColumn);

/** How a whole table was packed into one object, which would otherwise pass for one trace. */
function packingOf(members: Member[]): string | undefined {
  if (members.length < 2) return undefined;
  if (members.every(([, json]) => /^(\{\s*"0"\s*:|\[(?!\s*[{\]]))/.test(json))) return "by column";
  if (members.every(([name, json]) => !isKnownColumn(name) && holdsRow(json))) return "by id";
  return undefined;
}

/** The lists that could be rows. An object with an input or output of its own is itself a row. */
function listsIn(members: Members): Member[] {
  const lists = [...members].filter(([, json]) => /^\[\s*\{/.test(json));
  return lists.length === 0 || [...members.keys()].some(staysWhole) ? [] : lists;
}

const isBatch = (lists: Member[]) => lists.every(([name]) => name === "post" || name === "patch");

function rowsIn(source: JsonSource, lists: Member[]): JsonSource[] {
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

/** The rows of a file that is one object, as in `{"data": […]}`, unless it is itself the row. */
export function rowsOfTable(source: JsonSource): JsonSource[] | undefined {
  const members = membersOf(source.text);
  const packing = packingOf([...members]);
  if (packing) {
    throw brokenAt(
      source.line,
      `this JSON is laid out ${packing}. Save a list with an object for each row (in pandas, orient="records").`,
    );
  }
  const lists = listsIn(members);
  if (lists.length > 1 && !isBatch(lists)) {
    const names = lists.map(([name]) => quoted(name)).join(" and ");
    throw brokenAt(source.line, `${names} could each be the rows. Save one of them by itself.`);
  }
  return lists.length > 0 ? rowsIn(source, lists) : undefined;
}

/**
 * The runs of a saved batch or reply, such as `{"runs": […], "cursors": …}`, of which a file may
 * hold many. A row may have a list too, so nothing but a list of whole runs counts.
 */
export function rowsOfPage(source: JsonSource, members: Members): JsonSource[] | undefined {
  const lists = listsIn(members);
  if (lists.length > 1 && !isBatch(lists)) return undefined;
  if (lists.length === 0 || [...members.keys()].some(isKnownColumn)) return undefined;
  const rows = rowsIn(source, lists);
  return isExportedRun(membersOf(rows[0]?.text ?? "{}")) ? rows : undefined;
}
