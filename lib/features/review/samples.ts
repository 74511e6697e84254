import { v7 as uuid } from "uuid";
import type { z } from "zod";
import { distinct } from "@/lib/base/collections";
import { invalid } from "@/lib/base/errors";
import { LIMITS } from "@/lib/base/limits";
import { clip } from "@/lib/base/text";
import { fromDate } from "@/lib/base/time/instant";
import { type Db, db, transaction } from "@/lib/platform/db/client";
import { oneOf, rows, sql, TRUE, uuids } from "@/lib/platform/db/sql";
import { append, findRuns, runsOfQueue } from "./add";
import { labelsOfItems } from "./labels";
import { getQueue, listQueues, lockQueue } from "./read";
import { suggestForm } from "./rubric";
import { insertQueue, type NewQueue } from "./save";
import {
  MOST_IN_FRAME,
  type Population,
  type Queue,
  type Sample,
  settingsSchema,
  type startSampleSchema,
} from "./schema";

const shuffled = (queueId: string) => sql`hash(r.id::text || ${queueId}::text)`;

/** The runs that can be drawn, in the queue's random order. Any that is scored later is not among them. */
const findFrame = (queueId: string, projectId: string, { selection, having }: Population) =>
  findRuns({
    projectId,
    source: selection,
    also: (book) => (having ? sql`${book.unreviewed().sql(having)} IS NOT NULL` : TRUE),
    except: [],
    order: shuffled(queueId),
    limit: MOST_IN_FRAME,
  });

export const frameOf = async (queueId: string) =>
  (await db().sampleFrame.findUnique({ where: { queueId } }))?.runIds ?? [];

/** Each draw goes on along the same order, among the frame's runs that are still there. */
async function draw(queueId: string, projectId: string, from: Frame, size: number) {
  const runIds = await findRuns({
    projectId,
    source: from.sample.selection,
    also: () => oneOf(sql`r.id`, from.runIds),
    except: await runsOfQueue({ queueId, isDrawn: true }),
    order: shuffled(queueId),
    limit: size,
  });
  if (runIds.length === 0) throw invalid("size", "There are no runs left to draw from.");
  return runIds;
}

interface Frame {
  sample: Population;
  runIds: string[];
}

async function newFrame(queueId: string, projectId: string, from: Population): Promise<Frame> {
  const now = fromDate(new Date());
  const { selection, having } = from;
  const to = selection.to && selection.to < now ? selection.to : now;
  const sample = { selection: { ...selection, to }, having };
  return { sample, runIds: await findFrame(queueId, projectId, sample) };
}

export async function keepSample(tx: Db, queue: Queue, frame: Frame, drawn: string[]) {
  const { id: queueId } = queue;
  if (!queue.sample) {
    await tx.reviewQueue.update({ where: { id: queueId }, data: { sample: { ...frame.sample } } });
    await tx.$executeRaw`INSERT INTO sample_frames VALUES (${queueId}::uuid, ${uuids(frame.runIds)})`;
  }
  return { queueId, added: await append(tx, queue, drawn, "drawn") };
}

/** Makes the queue only if there is something to draw. */
export async function createSample(
  queue: NewQueue & { projectId: string },
  from: Population,
  size: number,
) {
  const { id = uuid(), projectId } = queue;
  const frame = await newFrame(id, projectId, from);
  const drawn = await draw(id, projectId, frame, size);
  return transaction(async (tx) =>
    keepSample(tx, await insertQueue(tx, { ...queue, id }), frame, drawn),
  );
}

/** A queue has one sample. `from` counts only for its first draw. */
export async function drawMore(queueId: string, from: Population, size: number) {
  const { projectId, sample } = await getQueue(queueId);
  if (!projectId) throw invalid("queueId", "Only a queue of one project can have a sample.");
  const frame = sample
    ? { sample, runIds: await frameOf(queueId) }
    : await newFrame(queueId, projectId, from);
  const drawn = await draw(queueId, projectId, frame, size);
  const kept = await transaction(async (tx) => {
    const queue = await lockQueue(tx, queueId);
    return !sample && queue.sample ? null : keepSample(tx, queue, frame, drawn);
  });
  if (!kept) throw invalid("size", "Someone has just drawn a sample for this queue. Try again.");
  return kept;
}

export async function startSample(input: z.output<typeof startSampleSchema>) {
  const { projectId, size, queueId } = input;
  if (queueId) return drawMore(queueId, input, size);
  const keys = distinct(input.keys);
  if (keys.length === 0) throw invalid("keys", "Choose a key to label.");
  const settings = settingsSchema.parse({
    name: clip(`Random sample: ${keys.join(", ")}`, LIMITS.nameLength),
    rubric: await Promise.all(
      keys.map(async (key) => ({ key, form: await suggestForm(projectId, key) })),
    ),
  });
  return createSample({ ...settings, projectId }, input, size);
}

async function readSample({ id, name }: Queue, from: Population, key: string): Promise<Sample> {
  const drawn = await rows<{ runId: string; isPicked: boolean; hasLabel: boolean }>(
    db(),
    sql`SELECT i.run_id AS "runId", i.is_picked AS "isPicked", EXISTS (
          SELECT FROM feedback f WHERE f.run_id = i.run_id AND f.key = ${key} AND f.source = 'app'
            AND f.deleted_at IS NULL AND (f.score IS NOT NULL OR f.value IS NOT NULL)) AS "hasLabel"
        FROM review_items i
        WHERE i.queue_id = ${id}::uuid AND i.is_drawn AND NOT i.is_removed ORDER BY i.place`,
  );
  const labels = await labelsOfItems(
    id,
    drawn.map(({ runId }) => runId),
  );
  const isAnswer = (label: (typeof labels)[number]) =>
    label.key === key && (label.score ?? label.value) !== null;
  const answered = new Set(labels.filter(isAnswer).map(({ itemId }) => itemId));
  const items = drawn.map(({ runId, isPicked, hasLabel }) => ({
    runId,
    hasLabel: hasLabel || answered.has(runId),
    inTurn: answered.has(runId) && !isPicked,
  }));
  // A run that someone picked out and labelled counts only once the random order has reached it.
  const last = items.findLastIndex(({ inTurn }) => inTurn);
  const isFinished = items.slice(last + 1).every(({ hasLabel }) => hasLabel);
  const counted = items.filter(({ hasLabel }, index) => isFinished || index <= last || !hasLabel);
  return {
    ...{ queueId: id, name, ...from, size: items.length },
    runIds: counted.map(({ runId }) => runId),
    labelled: counted.filter(({ hasLabel }) => hasLabel).length,
  };
}

/** The random samples whose rubric has the key, newest first. */
export async function listSamples(projectId: string, key: string): Promise<Sample[]> {
  const queues = await listQueues({ projectId, rubric: { array_contains: [{ key }] } });
  return Promise.all(
    queues.flatMap((queue) => (queue.sample ? readSample(queue, queue.sample, key) : [])),
  );
}
