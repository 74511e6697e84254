import { JsonText } from "@/lib/base/json/json-text";
import { membersOf } from "@/lib/base/json/read";
import type { Example } from "@/lib/query/datasets/schema";

/** An example as the API returns it, and as evaluators get it. Its splits are in its metadata. */
export const toWireExample = (example: Example) => ({
  id: example.id,
  dataset_id: example.datasetId,
  inputs: new JsonText(example.inputs),
  outputs: JsonText.stored(example.outputs) ?? null,
  metadata: {
    ...Object.fromEntries(
      [...membersOf(example.metadata ?? "{}")].map(([key, text]) => [key, new JsonText(text)]),
    ),
    dataset_split: example.splits,
  },
  source_run_id: example.source?.runId ?? null,
  created_at: example.createdAt,
  modified_at: example.modifiedAt,
});
