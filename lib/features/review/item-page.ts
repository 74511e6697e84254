import { groupBy } from "@/lib/base/collections";
import { JsonText } from "@/lib/base/json/json-text";
import { loadPreviews } from "@/lib/query/payloads/previews";
import { listItems, readProgress } from "./items";
import { labelsOfItems } from "./labels";
import { getQueue } from "./read";

const PAGE = 50;

/** The queue's items with the labels that it gave them. No evaluator's score is among them. */
export async function readItemPage(queueId: string, afterPlace: number) {
  const queue = await getQueue(queueId);
  const found = await listItems(queue, { afterPlace, limit: PAGE + 1 });
  const items = found.slice(0, PAGE);
  const runIds = items.map(({ runId }) => runId);
  const labelsOf = groupBy(await labelsOfItems(queue.id, runIds), ({ itemId }) => itemId);
  const previews = await loadPreviews(runIds);
  return {
    progress: await readProgress(queue),
    next: found.length > PAGE ? (items.at(-1)?.place ?? null) : null,
    items: items.map((item) => ({
      ...item,
      ...previews(item.runId),
      labels: (labelsOf.get(item.runId) ?? []).map(({ id, key, score, correctedScore, value }) => ({
        ...{ id, key, score: correctedScore ?? score },
        label: JsonText.stored(value)?.display,
      })),
    })),
  };
}
