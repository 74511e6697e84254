import { invalid } from "@/lib/errors";
import type { Entry } from "./entry";
import type { LayoutOptions } from "./options";
import { readCsv } from "./read-csv";
import { readJsonEntries } from "./read-json";

/** Enough of a file to tell its delimiter and header. */
const HEAD_LENGTH = 200_000;

const NOT_TEXT =
  "Save it as UTF-8 (in a spreadsheet, as “CSV UTF-8”), or set encoding, as to windows-1252, utf-16 or gb18030.";

async function* textOf(file: Blob, encoding: string, onRead?: (bytes: number) => void) {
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
    yield decode(new Uint8Array(await file.slice(at, at + STEP).arrayBuffer()));
    onRead?.(Math.min(at + STEP, file.size));
  }
  yield decode();
}

/** The one reader, which runs in the browser for a preview and on the server for the import. */
export async function* readFile(
  file: Blob,
  options: LayoutOptions,
  onRead?: (bytes: number) => void,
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
    : readJsonEntries(head, whole(), format);
}
