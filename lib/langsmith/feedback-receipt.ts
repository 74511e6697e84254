import { hasWriteOnlyKey } from "@/lib/access/scope";
import { readBack } from "@/lib/feedback/list";
import type { FeedbackCreate } from "@/lib/ingest/batch";
import { toWireFeedback } from "./feedback";

/** The reply to a create. A write-only key is told only what it sent, in a shape that Python takes. */
export async function receiptFor(create: FeedbackCreate) {
  if (!hasWriteOnlyKey()) return toWireFeedback(await readBack(create));
  const { id, runId, key, score = null, createdAt = new Date().toISOString() } = create;
  return {
    id,
    run_id: runId,
    trace_id: null,
    key,
    score,
    created_at: createdAt,
    modified_at: createdAt,
  };
}
