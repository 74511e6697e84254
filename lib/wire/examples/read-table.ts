import { tooLarge, UserError } from "@/lib/base/errors";
import type { Members } from "@/lib/base/json/read";
import { LIMITS } from "@/lib/base/limits";
import { type Cell, type Entry, toCell } from "@/lib/wire/import/entry";
import { IMPORT_LIMITS, type LayoutOptions } from "@/lib/wire/import/options";
import { readFile } from "@/lib/wire/import/read-file";
import type { Refused } from "./options";

export interface Row {
  line: number;
  cells: Map<string, Cell>;
}

export interface Table {
  columns: string[];
  rows: Row[];
  refused: Refused[];
}

/** A trace is an example by its root's input and output. */
function cellsOfRun(members: Members) {
  if (members.get("parent_run_id")?.startsWith('"')) return undefined;
  const said = [...members].filter(
    ([name, text]) => /^(in|out)puts$/.test(name) && text !== "null",
  );
  return new Map(said.map(([name, text]) => [name, toCell(text)]));
}

function cellsIn(entry: Entry) {
  if (entry.kind === "row") return entry.cells;
  return entry.kind === "run" ? cellsOfRun(entry.members) : undefined;
}

/** Runs in the browser for a preview, and on the server for the import. */
export async function readTable(file: Blob, options: LayoutOptions): Promise<Table> {
  if (file.size > LIMITS.requestBytes)
    throw tooLarge("A file of examples may hold at most 100 MB.");
  const columns = new Set<string>();
  const rows: Row[] = [];
  const refused: Refused[] = [];
  // Nested JSON stays whole, since an example's fields may hold anything.
  for await (const entry of readFile(file, { ...options, columnDepth: 1 })) {
    const { line } = entry;
    if (entry.kind === "span") {
      throw new UserError(422, "This file holds spans. Import it as traces, and add those.");
    }
    if (entry.kind === "unreadable") refused.push({ line, reason: entry.reason });
    const cells = cellsIn(entry);
    if (cells) rows.push({ line, cells });
    for (const name of entry.kind === "layout" ? entry.columns : (cells?.keys() ?? [])) {
      columns.add(name);
    }
    if (rows.length > LIMITS.examplesPerDataset || columns.size > IMPORT_LIMITS.columns) {
      const [most, widest] = [LIMITS.examplesPerDataset, IMPORT_LIMITS.columns].map((count) =>
        count.toLocaleString("en-US"),
      );
      throw tooLarge(`A file of examples may have at most ${most} rows and ${widest} columns.`);
    }
  }
  const used = new Set(rows.flatMap(({ cells }) => [...cells.keys()]));
  return { columns: [...columns].filter((name) => used.has(name)), rows, refused };
}
