import { isDeepStrictEqual } from "node:util";
import { invalid, UserError } from "@/lib/base/errors";
import { parsePayload } from "@/lib/base/messages/parse-payload";
import { insertExamples, type NewExample } from "@/lib/features/datasets/add-examples";
import { findSources } from "@/lib/features/datasets/example-page";
import { type Content, checked } from "@/lib/features/datasets/revise";
import { transaction } from "@/lib/platform/db/client";
import { listExamples } from "@/lib/query/datasets/examples";
import { getDataset, lockDataset } from "@/lib/query/datasets/read";
import { quoted } from "@/lib/wire/import/entry";
import { derivedId, essence, twinId } from "@/lib/wire/import/ids";
import { IMPORT_LIMITS } from "@/lib/wire/import/options";
import type { ExampleImportOptions, ExampleImportReport, ExampleRole } from "./options";
import { readTable } from "./read-table";
import { type ReadExample, toExamples } from "./to-examples";

/** Ids that the same rows get again, so that a second import adds nothing. */
function withOwnIds(datasetId: string, examples: ReadExample[]) {
  const seen = new Map<string, number>();
  return examples.map((example) => {
    if (example.id) return { ...example, ownId: derivedId(datasetId, example.id) };
    const texts = [example.inputs, example.outputs, example.metadata];
    const first = derivedId(datasetId, JSON.stringify(texts.map((text) => text && essence(text))));
    const twins = seen.get(first) ?? 0;
    seen.set(first, twins + 1);
    return { ...example, ownId: twinId(first, twins) };
  });
}

/** Spacing and the order of fields say nothing. */
const meaningOf = ({ inputs, outputs, metadata, splits }: Content) => [
  [inputs, outputs, metadata].map((text) => text && parsePayload(text)),
  splits,
];

/** One version of the dataset. A row with an example's id updates it, and any other is added once. */
export async function importExamples(id: string, file: Blob, options: ExampleImportOptions) {
  const datasetId = (await getDataset(id)).id;
  const table = await readTable(file, options);
  const { columns, hasInput, examples, refused } = toExamples(table, options.column);
  if (table.rows.length > 0 && !hasInput) {
    const names = columns.slice(0, 10).map(({ name }) => quoted(name));
    throw invalid("column", `Say which is the input, as NAME=input: ${names.join(", ")}.`);
  }
  if (examples.length === 0) {
    const [first] = refused;
    const why = first ? ` Line ${first.line}: ${first.reason}` : "";
    throw new UserError(422, `The file holds no examples.${why}`);
  }
  const has = (role: ExampleRole) => columns.some((column) => column.role === role);
  const sources = await findSources(examples.flatMap(({ sourceRunId }) => sourceRunId ?? []));
  const read = withOwnIds(datasetId, examples);

  return transaction(async (tx): Promise<ExampleImportReport> => {
    await lockDataset(tx, datasetId);
    const ids = read.flatMap(({ id, ownId }) => (id ? [id, ownId] : [ownId]));
    const found = await listExamples({ datasetId, ids }, {}, tx);
    const stored = new Map(found.map((example) => [example.id, example]));
    const written = read.flatMap(({ id, ownId, sourceRunId: runId, ...content }): NewExample[] => {
      const saved = stored.get(id ?? ownId) ?? stored.get(ownId);
      if (!saved) {
        const source = runId && (sources.get(runId) ?? { runId, traceId: null, projectId: null });
        return [{ ...content, id: ownId, source: source || null }];
      }
      // Without an id it is the row of an earlier import, and edits since then stand.
      if (!id) return [];
      // What the file has no column for stays as it is.
      const next = checked({
        inputs: content.inputs,
        outputs: has("reference") ? content.outputs : saved.outputs,
        metadata: has("metadata") ? content.metadata : saved.metadata,
        splits: has("split") || content.splits.length > 0 ? content.splits : saved.splits,
      });
      return isDeepStrictEqual(meaningOf(next), meaningOf(saved))
        ? []
        : [{ ...next, id: saved.id }];
    });
    const { added } = await insertExamples(tx, datasetId, written, "replace");
    return {
      added,
      updated: written.length - added,
      unchanged: read.length - written.length,
      columns,
      refused: refused.slice(0, IMPORT_LIMITS.listedRefusals),
      refused_count: refused.length,
    };
  });
}
