import Papa from "papaparse";
import { inChunks } from "@/lib/base/collections";
import { isRecord, JsonText } from "@/lib/base/json/json-text";
import { membersOf } from "@/lib/base/json/read";
import { findSaid, textIn } from "@/lib/base/messages/exchange";
import { parsePayload } from "@/lib/base/messages/parse-payload";
import { storable } from "@/lib/base/text";
import { db } from "@/lib/platform/db/client";
import { rows, sql } from "@/lib/platform/db/sql";
import { BORROWERS_AT_ONCE, type Exchange, exchangesOf } from "@/lib/query/payloads/borrowed";
import type { RunRecord } from "@/lib/query/runs/records";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import type { Selection } from "@/lib/query/selection/schema";
import {
  isKnownColumn,
  namesLabels,
  namesRole,
  roleByPrefix,
} from "@/lib/wire/import/column-names";
import { jsonIn } from "@/lib/wire/import/entry";
import { toSheetCell } from "@/lib/wire/import/sheet-cell";
import { selectedRecords } from "./records";

type Value = string | number | null | undefined;

const ONLY_TEXT = /^(text|content|[qa])$/i;

/** One piece of text shows as that text, unless its name says more than the column's does. */
function payloadCell(stored: string | null, role: "input" | "output"): Value {
  const json = JsonText.stored(stored);
  if (!json) return null;
  const members = isRecord(json.value) ? Object.entries(json.value) : [[role, json.value] as const];
  const [name = "", only] = members[0] ?? [];
  const isBare = members.length === 1 && (namesRole(name, role) || ONLY_TEXT.test(name));
  const isPlain = isBare && typeof only === "string" && only !== "";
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
  total_cost: (run) => run.totalCost,
  thread_id: (run) => run.threadId,
  tags: (run) => (run.tags.length > 0 ? JSON.stringify(run.tags) : null),
  input: (run) => payloadCell(run.inputs, "input"),
  output: (run) => payloadCell(run.outputs, "output"),
  error: (run) => JsonText.stored(run.error)?.display,
  metadata: ({ extra }) => (extra?.startsWith("{") ? membersOf(extra).get("metadata") : null),
};

/** Where no part stands out, as in `{"refund": "approved"}`, the name is part of what was said. */
function saidCell(stored: string | null, role: "input" | "output"): Value {
  const text = textIn(stored, `${role}s`);
  if (!stored || !text) return null;
  const payload = parsePayload(stored);
  const said = findSaid(payload, `${role}s`);
  return "value" in said && said.value === payload ? payloadCell(stored, role) : storable(text);
}

/** For people to read. They come last, and an import leaves them out. */
const READABLE: Record<string, (run: RunRecord, said: Exchange) => Value> = {
  question: (_, { inputs }) => saidCell(inputs, "input"),
  answer: (_, { outputs }) => saidCell(outputs, "output"),
};

/** A key that an import would take for something else says that it is feedback. */
const headingOf = (key: string) =>
  isKnownColumn(key) || namesLabels(key) || roleByPrefix(key) || key !== key.trim()
    ? `feedback.${key}`
    : key;

function labelsOf(run: RunRecord, key: string): string {
  const records = run.feedback.filter((record) => record.key === key);
  return records.flatMap(({ value }) => JsonText.stored(value)?.display ?? []).join(", ");
}

async function labelledKeys(projectId: string): Promise<Set<string>> {
  const found = await rows<{ key: string }>(
    db(),
    sql`SELECT DISTINCT f.key FROM feedback f JOIN runs r ON r.id = f.run_id
        WHERE f.value IS NOT NULL AND r.project_id = ${projectId}::uuid`,
  );
  return new Set(found.map(({ key }) => key));
}

type Column = [heading: string, cell: (run: RunRecord, said: Exchange) => Value];

/** A column for each key, and one more for the labels of each key that has numbers too. */
async function feedbackColumns(projectId: string, book: Scorebook): Promise<Column[]> {
  const scored = book.names.map(({ key }) => key);
  const labelled = await labelledKeys(projectId);
  const others = [...book.keys.values()].filter(
    ({ key, hasLabels }) => hasLabels && !scored.includes(key),
  );
  return [
    ...scored.map((key): Column => [headingOf(key), (run) => run.book.value(key, run)]),
    ...others.map(({ key }): Column => [headingOf(key), (run) => labelsOf(run, key)]),
    ...scored
      .filter((key) => labelled.has(key) && !book.composites.has(key))
      .map((key): Column => [`feedback.${key}.label`, (run) => labelsOf(run, key)]),
  ];
}

export function toLines(table: Value[][]): string {
  const safe = table.map((row) =>
    row.map((cell) => (typeof cell === "string" ? toSheetCell(cell) : cell)),
  );
  // Quoted, a semicolon or tab cannot start a new cell in a spreadsheet that splits on those.
  const quotes = (cell: Value) => typeof cell === "string" && /[;\t]/.test(cell);
  return table.length > 0 ? `${Papa.unparse(safe, { quotes })}\r\n` : "";
}

export async function* csvText(selection: Selection, book: Scorebook): AsyncGenerator<string> {
  const columns: Column[] = [
    ...Object.entries(COLUMNS),
    ...(await feedbackColumns(selection.projectId, book)),
    ...Object.entries(READABLE),
  ];
  // Without the byte-order mark, Excel does not read the file as UTF-8.
  yield `\uFEFF${toLines([columns.map(([heading]) => heading)])}`;
  for await (const runs of selectedRecords(selection, book, false)) {
    for (const some of inChunks(runs, BORROWERS_AT_ONCE)) {
      const exchanges = await exchangesOf(some);
      yield toLines(
        some.map((run, at) => columns.map(([, cell]) => cell(run, exchanges[at] ?? run))),
      );
    }
  }
}
