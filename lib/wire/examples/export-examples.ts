import type { z } from "zod";
import { objectText } from "@/lib/base/json/object-text";
import { membersOf } from "@/lib/base/json/read";
import { storable } from "@/lib/base/text";
import { type ExampleQuery, listExamples } from "@/lib/query/datasets/examples";
import { getDataset } from "@/lib/query/datasets/read";
import type { Example } from "@/lib/query/datasets/schema";
import { toLines } from "@/lib/wire/export/csv";
import { download } from "@/lib/wire/export/download";
import type { exampleExportSchema } from "./options";
import { GROUPS } from "./to-examples";

const PAGE_SIZE = 1000;
/** Fields past these share a column of JSON, so that the file stays within an import's width. */
const MOST_COLUMNS = 200;

async function* pagesOf(query: ExampleQuery) {
  for (let offset = 0; ; offset += PAGE_SIZE) {
    const page = await listExamples(query, { offset, limit: PAGE_SIZE });
    if (page.length === 0) return;
    yield page;
  }
}

const toJson = ({ id, inputs, outputs, metadata, splits, source }: Example) =>
  objectText([
    ["id", JSON.stringify(id)],
    ["inputs", inputs],
    ["outputs", outputs ?? "null"],
    ["metadata", metadata ?? "null"],
    ["splits", JSON.stringify(splits)],
    ["source_run_id", JSON.stringify(source?.runId ?? null)],
    // In JSON, a line break can only be spacing.
  ]).replace(/[\r\n]/g, " ");

async function* jsonlText(query: ExampleQuery) {
  for await (const page of pagesOf(query)) yield page.map((one) => `${toJson(one)}\n`).join("");
}

/** The text of a field that a cell can hold just as it is. */
function plainText(key: string, json: string): string | undefined {
  if (!json.startsWith('"') || !/^[\p{L}\p{N}_-]+$/u.test(key)) return undefined;
  const text: string = JSON.parse(json);
  return text.trim() && text === storable(text) && !text.includes("\r") ? text : undefined;
}

/** A column for each field of text, and for the other fields one of JSON, which keeps their types. */
function cellsOf(example: Example, hasColumn: (name: string) => boolean) {
  const cells = new Map<string, string>();
  for (const group of Object.values(GROUPS)) {
    const json = example[group];
    if (json === null) continue;
    const fields = membersOf(json);
    const rest = [...fields].filter(([key, value]) => {
      const [name, text] = [`${group}.${key}`, plainText(key, value)];
      if (text === undefined || !hasColumn(name)) return true;
      cells.set(name, text);
      return false;
    });
    if (rest.length > 0 || fields.size === 0) cells.set(group, objectText(rest));
  }
  return cells;
}

function splitCell({ splits }: Example): string {
  const [only = ""] = splits;
  const isPlain = splits.length === 1 && only === only.trim() && !only.startsWith("[");
  return isPlain ? only : JSON.stringify(splits);
}

async function* csvText(query: ExampleQuery) {
  const found = new Set<string>();
  const admit = (name: string) =>
    found.has(name) || (found.size < MOST_COLUMNS && !!found.add(name));
  for await (const page of pagesOf(query)) {
    for (const example of page) for (const name of cellsOf(example, admit).keys()) found.add(name);
  }
  const columns = Object.values(GROUPS).flatMap((group) =>
    [...found].filter((name) => name.startsWith(group)),
  );
  // Without the byte-order mark, Excel does not read the file as UTF-8.
  yield `\uFEFF${toLines([["id", ...columns, "split", "source_run_id"]])}`;
  for await (const page of pagesOf(query)) {
    yield toLines(
      page.map((example) => {
        const cells = cellsOf(example, (name) => found.has(name));
        const fields = columns.map((name) => cells.get(name));
        return [example.id, ...fields, splitCell(example), example.source?.runId];
      }),
    );
  }
}

/** Of one version, whatever is edited while it is read. */
export async function exportExamples(id: string, options: z.output<typeof exampleExportSchema>) {
  const { format, split } = options;
  const { id: datasetId, name, version } = await getDataset(id);
  const query = { datasetId, version, splits: split === undefined ? undefined : [split] };
  return download((format === "csv" ? csvText : jsonlText)(query), name, format);
}
