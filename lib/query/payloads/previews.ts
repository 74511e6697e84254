import { JsonText } from "@/lib/base/json/json-text";
import { previewOfJson } from "@/lib/base/messages/preview";
import { clip, storable } from "@/lib/base/text";
import { direct } from "@/lib/platform/db/client";
import { listed, rows, sql } from "@/lib/platform/db/sql";
import { findLenders, lenderIds } from "./borrowed";
import type { PayloadTexts, Previews } from "./fields";
import { unpack } from "./format";
import { isFailure } from "./pause";

const ERROR_LENGTH = 200;

export const NO_PREVIEWS: Previews = {
  inputPreview: null,
  outputPreview: null,
  errorPreview: null,
};

/** Clients print previews, and some fail on NUL or half of a surrogate pair. */
const cleaned = (preview: string | null) => preview && storable(preview);

export function previewsOf(texts: Pick<PayloadTexts, "inputs" | "outputs" | "error">): Previews {
  const { inputs, outputs } = texts;
  const error = JsonText.stored(texts.error);
  return {
    inputPreview: inputs && cleaned(previewOfJson(new JsonText(inputs), "inputs")),
    outputPreview: outputs && cleaned(previewOfJson(new JsonText(outputs), "outputs")),
    errorPreview: error && isFailure(error) ? cleaned(clip(error.display, ERROR_LENGTH)) : null,
  };
}

/** Those of a small payload are made as it is read. */
async function loadOwnPreviews(ids: string[]): Promise<(id: string) => Previews> {
  const found = await rows<{ id: string; size: number; previews: string | null; body: string }>(
    direct(),
    sql`SELECT run_id AS id, size, previews, CASE WHEN previews IS NULL THEN encode(body, 'hex') END AS body
        FROM payloads WHERE run_id = ANY(${listed(ids)})`,
  );
  const byId = new Map(
    found.map(({ id, size, previews, body }) => [
      id,
      previews ? JSON.parse(previews) : previewsOf(unpack(Buffer.from(body, "hex"), size)),
    ]),
  );
  return (id) => byId.get(id) ?? NO_PREVIEWS;
}

/** Gives the previews of each of the runs, with the question and answer that a head borrows. */
export async function loadPreviews(ids: string[]): Promise<(id: string) => Previews> {
  const lenders = await findLenders(ids);
  const own = await loadOwnPreviews([...ids, ...lenderIds(lenders.values())]);
  return (id) => ({
    inputPreview: own(lenders.get(id)?.questionRunId ?? id).inputPreview,
    outputPreview: own(lenders.get(id)?.answerRunId ?? id).outputPreview,
    errorPreview: own(id).errorPreview,
  });
}
