import Papa from "papaparse";
import { isKnownColumn, namesLabels, roleByPrefix } from "@/lib/import/column-names";
import { jsonIn } from "@/lib/import/read-row";
import { isRecord, JsonText } from "@/lib/json/json-text";
import { membersOf } from "@/lib/json/read";
import type { RunRecord } from "@/lib/runs/records";
import type { Selection } from "@/lib/runs/schema";
import type { Scorebook } from "@/lib/scores/scorebook";
import { selectedRecords } from "./records";
import { toSheetCell } from "./sheet-cell";

type Value = string | number | null | undefined;

/** A payload that is one piece of text shows as that text, and any other as JSON. */
function payloadCell(stored: string | null): Value {
  const json = JsonText.stored(stored);
  if (!json) return null;
  const values = isRecord(json.value) ? Object.values(json.value) : [json.value];
  const [only] = values;
  const isPlain = values.length === 1 && typeof only === "string" && only !== "";
  // A spreadsheet holds neither NUL nor half of a surrogate pair, which JSON writes as escapes.
  const survives = isPlain && only.isWellFormed() && !only.includes("\0") && !jsonIn(only, "{");
  return survives ? only : json.text;
}

const COLUMNS: Record<string, (run: RunRecord) => Value> = {
  id: (run) => run.id,
  trace_id: (run) => run.traceId,
  parent_run_id: (run) => run.parentId,
  name: (run) => run.name,
  run_type: (run) => run.runType,
  status: (run) => run.status,
  start_time: (run) => run.startTime,
  end_time: (run) => run.endTime,
  latency: (run) => run.latency,
  input_tokens: (run) => run.inputTokens,
  output_tokens: (run) => run.outputTokens,
  total_tokens: (run) => run.totalTokens,
  thread_id: (run) => run.threadId,
  tags: (run) => (run.tags.length > 0 ? JSON.stringify(run.tags) : null),
  input: (run) => payloadCell(run.inputs),
  output: (run) => payloadCell(run.outputs),
  error: (run) => JsonText.stored(run.error)?.display,
  metadata: ({ extra }) => (extra?.startsWith("{") ? membersOf(extra).get("metadata") : null),
};

/** A key that an import would take for something else says that it is feedback. */
const headingOf = (key: string) =>
  isKnownColumn(key) || namesLabels(key) || roleByPrefix(key) || key !== key.trim()
    ? `feedback.${key}`
    : key;

/** A run's score for a key or, where it has none, its labels. */
function scoreCell(run: RunRecord, key: string): Value {
  const score = run.book.value(key, run.scores);
  if (score !== null || run.book.composites.has(key)) return score;
  const records = run.feedback.filter((record) => record.key === key);
  return records.flatMap(({ value }) => JsonText.stored(value)?.display ?? []).join(", ");
}

function toLines(table: Value[][]): string {
  const safe = table.map((row) =>
    row.map((cell) => (typeof cell === "string" ? toSheetCell(cell) : cell)),
  );
  // Quoted, a semicolon or tab cannot start a new cell in a spreadsheet that splits on those.
  const quotes = (cell: Value) => typeof cell === "string" && /[;\t]/.test(cell);
  return table.length > 0 ? `${Papa.unparse(safe, { quotes })}\r\n` : "";
}

export async function* csvText(selection: Selection, book: Scorebook): AsyncGenerator<string> {
  const labels = [...book.keys.values()].filter(({ hasLabels }) => hasLabels);
  const keys = [...new Set([...book.names, ...labels].map(({ key }) => key))];
  // Without the byte-order mark, Excel does not read the file as UTF-8.
  yield `\uFEFF${toLines([[...Object.keys(COLUMNS), ...keys.map(headingOf)]])}`;
  for await (const runs of selectedRecords(selection, book, false)) {
    yield toLines(
      runs.map((run) => [
        ...Object.values(COLUMNS).map((cell) => cell(run)),
        ...keys.map((key) => scoreCell(run, key)),
      ]),
    );
  }
}
