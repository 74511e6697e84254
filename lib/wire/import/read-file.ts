import { getBOMEncoding } from "@exodus/bytes/encoding-browser.js";
import { invalid } from "@/lib/base/errors";
import type { Entry } from "./entry";
import type { LayoutOptions } from "./options";
import { readCsv } from "./read-csv";
import { readJsonEntries } from "./read-json";

/** Enough of a file to tell its delimiter and header. */
const HEAD_LENGTH = 200_000;

const NOT_TEXT =
  "Save it as UTF-8 (in a spreadsheet, as “CSV UTF-8”), or set encoding, as to windows-1252, utf-16 or gb18030.";

/** Gets how many bytes are done, and the last of them. */
type OnRead = (done: number, bytes: Uint8Array) => void;

/** The encoding that a byte-order mark names. */
export const markedEncodingOf = async (file: Blob) =>
  getBOMEncoding(await file.slice(0, 3).arrayBuffer());

/** The encoding in which a file is read, under its one standard name. */
export const encodingOf = async (file: Blob, stated: string) =>
  new TextDecoder((await markedEncodingOf(file)) ?? stated).encoding;

async function* textOf(file: Blob, stated: string, onRead?: OnRead) {
  const encoding = await encodingOf(file, stated);
  const decoder = new TextDecoder(encoding, { fatal: true });
  const decode = (bytes?: Uint8Array) => {
    try {
      return decoder.decode(bytes, { stream: !!bytes });
    } catch {
      throw invalid("encoding", `The file is not ${encoding.toUpperCase()} text. ${NOT_TEXT}`);
    }
  };
  const STEP = 2 ** 18;
  for (let at = 0; at < file.size; at += STEP) {
    const bytes = new Uint8Array(await file.slice(at, at + STEP).arrayBuffer());
    yield decode(bytes);
    onRead?.(at + bytes.length, bytes);
  }
  yield decode();
}

/** The one reader, which runs in the browser for a preview and on the server for the import. */
export async function* readFile(
  file: Blob,
  /** `columnDepth` is how many levels of nested JSON become columns. */
  options: LayoutOptions & { columnDepth?: number },
  onRead?: OnRead,
): AsyncGenerator<Entry> {
  const chunks = textOf(file, options.encoding, onRead);
  let head = "";
  while (head.length < HEAD_LENGTH) {
    const { done, value } = await chunks.next();
    if (done) break;
    head += value;
  }
  async function* whole() {
    yield head;
    yield* chunks;
  }
  const looksLikeJson = /^\s*(\[\s*)?\{\s*"/.test(head);
  const format = options.format ?? (looksLikeJson ? "json" : "csv");
  if (format === "csv" && looksLikeJson) throw invalid("format", "This file is JSON, not CSV.");
  yield* format === "csv"
    ? readCsv(head, whole(), options)
    : readJsonEntries(head, whole(), format, options.columnDepth);
}
