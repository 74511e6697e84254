import { z } from "zod";
import { invalid, parse } from "@/lib/base/errors";
import { uuidSchema } from "@/lib/base/ids";
import { LIMITS } from "@/lib/base/limits";
import { freeText } from "@/lib/base/text";
import { insertExamples } from "@/lib/features/datasets/add-examples";
import { insertDataset } from "@/lib/features/datasets/save";
import { transaction } from "@/lib/platform/db/client";
import { readBody } from "@/lib/platform/http/body";
import { splitMultipart } from "@/lib/platform/http/multipart";
import { getDataset } from "@/lib/query/datasets/read";
import { datasetNameSchema } from "@/lib/query/datasets/schema";
import { dataTypeSchema, toWireDataset } from "@/lib/wire/langsmith/datasets/datasets";
import { splitRows } from "./csv-rows";

export const uploadSchema = z.object({
  file: z.string("Send a CSV file."),
  input_keys: z.array(z.string()).min(1, "Name at least one column."),
  output_keys: z.array(z.string()),
  id: uuidSchema.optional(),
  name: datasetNameSchema.describe("By default, the file's name."),
  description: freeText(10_000).optional(),
  data_type: dataTypeSchema.optional(),
});
type Upload = z.output<typeof uploadSchema>;

/** Every cell stays text. */
function examplesIn({ file, input_keys, output_keys }: Upload) {
  const { rows } = splitRows(file, { delimiter: ",", newline: "\n" }, 1, true);
  const [header, ...filled] = rows.filter(({ cells }) => cells.some((cell) => cell !== ""));
  const names = header?.cells ?? [];
  const absent = [...input_keys, ...output_keys].find((key) => !names.includes(key));
  if (absent !== undefined) throw invalid("file", `It has no column "${absent}".`);
  return filled.map(({ line, cells, broken }) => {
    if (broken || cells.length !== names.length) {
      throw invalid(
        "file",
        `Line ${line} does not have the header's ${names.length} cells. Check its quotes.`,
      );
    }
    const pick = (keys: string[]) =>
      JSON.stringify(Object.fromEntries(keys.map((key) => [key, cells[names.indexOf(key)]])));
    return { inputs: pick(input_keys), outputs: output_keys.length > 0 ? pick(output_keys) : null };
  });
}

function textOf(data: Buffer): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(data);
  } catch {
    throw invalid(
      "file",
      "This is not UTF-8 text. Save it as that, or import it on the dataset's page.",
    );
  }
}

export async function uploadCsv(request: Request) {
  const body = await readBody(request, LIMITS.requestBytes);
  const parts = splitMultipart(body, request.headers.get("content-type") ?? "");
  const all = (name: string) =>
    parts.flatMap((part) => (part.name === name ? textOf(part.data) : []));
  const upload = parse(uploadSchema, {
    ...Object.fromEntries(
      Object.keys(uploadSchema.shape).map((name) => [
        name,
        name.endsWith("_keys") ? all(name) : all(name)[0],
      ]),
    ),
    name: all("name")[0] ?? parts.find(({ name }) => name === "file")?.fileName,
  });
  const examples = examplesIn(upload);
  const dataset = await transaction(async (tx) => {
    const { id } = await insertDataset(tx, { ...upload, dataType: upload.data_type });
    await insertExamples(tx, id, examples);
    return getDataset(id, tx);
  });
  return toWireDataset(dataset);
}
