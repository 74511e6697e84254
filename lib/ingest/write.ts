import { outsideVisit } from "@/lib/access/caller";
import { keyProject } from "@/lib/access/scope";
import { type Db, db } from "@/lib/db/client";
import { bulkTransaction } from "@/lib/db/turns";
import { UserError } from "@/lib/errors";
import { transactionThatQueues } from "@/lib/evaluations/queue";
import { count } from "@/lib/metrics/counters";
import { type AttachmentWrite, type Batch, emptyBatch, type Refusal } from "./batch";
import { confine, dropStrayFeedback, withinProjects } from "./confine";
import { inGroups } from "./in-groups";
import type { ResolvedWrite } from "./merge";
import { logRefusals, refuseFeedback } from "./refusals";
import { resolveProjects } from "./resolve-projects";
import { limitTraces } from "./trace-size";
import { writeFeedback } from "./write-feedback";
import { WAS_DELETED, writeRuns } from "./write-runs";

async function writeAttachments(tx: Db, attachments: AttachmentWrite[]): Promise<void> {
  for (const { runId, name, contentType, data } of attachments) {
    const content = { contentType, data, size: data.length };
    await tx.attachment.upsert({
      where: { runId_name: { runId, name } },
      create: { runId, name, ...content },
      update: content,
      select: { size: true },
    });
  }
}

async function store(tx: Db, writes: ResolvedWrite[], batch: Batch) {
  const targets = [...batch.feedback, ...batch.attachments].map((item) => item.runId);
  const { refusals, deleted, placed } = await writeRuns(tx, writes, targets);
  const { feedback, attachments, refusals: outside } = await withinProjects(tx, batch);
  await dropStrayFeedback(tx, placed);
  const refusedRuns = new Set(refusals.map((refusal) => refusal.runId));
  await writeAttachments(
    tx,
    attachments.filter(({ runId }) => !deleted.has(runId) && !refusedRuns.has(runId)),
  );
  const late = feedback.filter(({ runId }) => deleted.has(runId));
  const live = feedback.filter(({ runId }) => !deleted.has(runId));
  return [
    ...refusals,
    ...outside,
    ...late.map((create) => refuseFeedback(create, WAS_DELETED)),
    ...(await writeFeedback(tx, live, placed)),
  ];
}

async function commit(batch: Batch): Promise<Refusal[]> {
  const { admitted, refusals: excess } = await limitTraces(batch.runs);
  const { resolved, refusals: unplaced } = await resolveProjects(admitted);
  const refusals = [...excess, ...unplaced];
  if (resolved.length + batch.feedback.length + batch.attachments.length === 0) return refusals;
  const work = (tx: Db) => store(tx, resolved, batch);
  return [...refusals, ...(await transactionThatQueues(batch, work, bulkTransaction))];
}

/** A small batch spends its time on round trips and the flush to disk, which a group shares. */
const SMALL_BATCH = 20;

const commitInGroup = inGroups(async (batches: Batch[]) => {
  const refusals = await commit({
    ...emptyBatch(),
    runs: batches.flatMap((batch) => batch.runs),
    feedback: batches.flatMap((batch) => batch.feedback),
  });
  return batches.map(({ runs, feedback }) => {
    const own = new Set<Refusal["item"]>([...runs.map((run) => run.fields), ...feedback]);
    return refusals.filter((refusal) => own.has(refusal.item));
  });
});

/**
 * The one write path. All that is acceptable is committed together, and the rest is logged and
 * returned. Any order and any repeat of writes gives the same result.
 */
export async function writeBatch(sent: Batch): Promise<Refusal[]> {
  const only = keyProject();
  const batch = only ? await confine(sent, only) : sent;
  const { runs, feedback, attachments } = batch;
  const isSmall = runs.length + feedback.length <= SMALL_BATCH && attachments.length === 0;
  const committed = outsideVisit(() => (isSmall ? commitInGroup : commit)(batch));
  const refusals = [...batch.refusals, ...(await committed)];
  const refused = new Set(refusals.map((refusal) => refusal.item));
  count("ingested_runs_total", runs.filter((run) => !refused.has(run.fields)).length);
  count("ingested_feedback_total", feedback.filter((record) => !refused.has(record)).length);
  await logRefusals(db(), refusals);
  return refusals;
}

/** Writes a batch that holds one item, and throws if any of it is refused. */
export async function writeOne(batch: Batch): Promise<void> {
  const unreadable = batch.refusals.length > 0;
  const [refusal] = await writeBatch(unreadable ? { ...batch, runs: [], attachments: [] } : batch);
  if (refusal) throw new UserError(refusal.status, refusal.reason);
}
