import { filledIn, findLayout } from "./csv-layout";
import { type CsvRow, csvRows } from "./csv-rows";
import { brokenAt, type Entry, entriesAt, quoted } from "./entry";
import { readNumber } from "./numbers";
import type { LayoutOptions } from "./options";
import { fromSheetCell } from "./sheet-cell";
import { toolCsvReader } from "./tools/read-tool";

const UNPAIRED = 'a quote is never closed. Inside a quoted cell, write a quote as "".';
const SUMMARY = /^((grand |sub)?totals?|sum|average|avg|mean)\s*:?$/i;

const UNIT = /^([([].{1,12}[)\]]|[-$€£¥%]|usd|eur|m?s|sec(ond)?s?|min|tokens|points)$/i;

const tidy = (name: string) => fromSheetCell(name.replaceAll("\uFEFF", "").trim());

function namesOf(header: CsvRow): string[] {
  const names = header.cells.map((cell, index) => tidy(cell) || `column ${index + 1}`);
  if (names.some((name) => name.includes("\0"))) {
    throw brokenAt(
      header.line,
      "this is not UTF-8 text. Save it as that, or set encoding to utf-16.",
    );
  }
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice) throw brokenAt(header.line, `two columns are named ${quoted(twice)}. Rename one.`);
  return names;
}

interface Place {
  isFirst: boolean;
  isLast: boolean;
  /** An empty row comes between it and the row of data above. */
  isSetApart: boolean;
}

function toEntry(row: CsvRow, names: string[], place: Place, options: LayoutOptions): Entry {
  const { line, cells } = row;
  const filled = filledIn(row);
  const refuse = (reason: string): Entry => ({ kind: "unreadable", line, reason });
  if (cells.slice(names.length).some((cell) => cell.trim() !== "")) {
    return refuse(
      `It has ${cells.length} cells, and the header ${names.length}. Put quotes around a cell that holds the delimiter.`,
    );
  }
  const [lead = "", ...others] = filled;
  const isLone =
    cells.length === 1 || (place.isSetApart && others.length === 0 && names.length > 2);
  if (isLone && names.length > 1) {
    return refuse(`${quoted(lead)} is a note, not a row of ${names.length} cells.`);
  }
  if (
    place.isFirst &&
    filled.length < names.length &&
    filled.every((cell) => UNIT.test(cell.trim()))
  ) {
    return refuse("It holds units, which are not applied.");
  }
  if (
    options.totals !== "data" &&
    filled.length < names.length &&
    SUMMARY.test(lead.trim()) &&
    (place.isLast || others.every((cell) => readNumber(cell)))
  ) {
    return refuse(`The row ${quoted(lead)} sums up others. If it is data, set totals to data.`);
  }
  const named = names.map((name, index) => [name, fromSheetCell(cells[index] ?? "")] as const);
  const isShort = cells.length < names.length;
  return { kind: "row", line, cells: new Map(named.filter(([, cell]) => cell !== "")), isShort };
}

export async function* readCsv(
  head: string,
  chunks: AsyncIterable<string>,
  options: LayoutOptions,
): AsyncGenerator<Entry> {
  const { dialect, header, padded } = findLayout(head, options);
  if (!header) return;
  const readToolRow = toolCsvReader(header.cells.map(tidy), head);
  const columns = readToolRow ? [] : namesOf(header);
  const repeatsHeader = ({ cells }: CsvRow) =>
    header.cells.length > 1 &&
    header.cells.every((name, index) => tidy(cells[index] ?? "") === tidy(name));
  let skipped = 0;
  let count = 0;
  let isSetApart = false;
  let held: (CsvRow & { afterGap: boolean }) | undefined;
  let afterGap = false;
  function release(row: NonNullable<typeof held>, isLast: boolean): Entry {
    isSetApart ||= row.afterGap && count > 0;
    const entry = toEntry(row, columns, { isFirst: count++ === 0, isLast, isSetApart }, options);
    isSetApart &&= entry.kind !== "row";
    return entry;
  }
  for await (const row of csvRows(chunks, dialect)) {
    const { line } = row;
    if (padded) row.cells = row.cells.map((cell) => cell.replace(/^ /, ""));
    if (row.broken) throw brokenAt(line, UNPAIRED);
    if (filledIn(row).length === 0 || row.cells.join() === "```") afterGap = true;
    else if (line < header.line) skipped++;
    else if (line === header.line) yield { kind: "layout", line, ...dialect, columns, skipped };
    else if (repeatsHeader(row)) continue;
    else if (readToolRow) yield* entriesAt(line, () => readToolRow(row.cells));
    else {
      if (held) yield release(held, false);
      held = { ...row, afterGap };
      afterGap = false;
    }
  }
  if (held) yield release(held, true);
}
