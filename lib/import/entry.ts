import { tooLarge, UserError } from "@/lib/errors";
import type { JsonText } from "@/lib/json/json-text";
import type { Members } from "@/lib/json/read";
import { clip } from "@/lib/text";
import { IMPORT_LIMITS } from "./options";

/** Text, or any other JSON value as it was written. */
export type Cell = string | JsonText;

/** One thing in a file. A row is a trace in columns, and the next four come from exports of runs. */
export type Entry = { line: number } & (
  | { kind: "row"; cells: Map<string, Cell>; isShort?: boolean }
  | { kind: "run" | "composite" | "attachment" | "feedback"; members: Members }
  | { kind: "unreadable"; reason: string }
  | { kind: "layout"; delimiter: string; columns: string[]; skipped: number }
);

export const textOf = (cell: Cell) => (typeof cell === "string" ? cell : cell.text);

export const quoted = (text: string) => `"${clip(text, 60)}"`;

export const cellAt = ({ line, text }: { line: number; text: string }, column: string) =>
  `Line ${line}, column ${quoted(column)}: ${quoted(text)}`;

/** A fault that leaves the rest of the file in doubt, so that none of it is stored. */
export const brokenAt = (line: number, cause: string) =>
  new UserError(422, `Line ${line}: ${cause}`);

export function checkRowLength(line: number, length: number): void {
  if (length <= IMPORT_LIMITS.rowLength) return;
  throw tooLarge(`Line ${line}: a row may hold at most ${IMPORT_LIMITS.rowLength / 2 ** 20} MB.`);
}

/** A comment, or the fence around a file that was copied from a chat. */
export const isRemark = (line: string) => /^(```|\/\/|#)/.test(line);

export const countLines = (text: string) => text.match(/\r\n?|\n/g)?.length ?? 0;
