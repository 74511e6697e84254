import { v5 } from "uuid";
import { JsonText } from "@/lib/base/json/json-text";
import { fromDate } from "@/lib/base/time/instant";
import { keepSample } from "@/lib/features/review/samples";
import { insertQueue } from "@/lib/features/review/save";
import { settingsSchema } from "@/lib/features/review/schema";
import { emptyBatch } from "@/lib/ingest/batch";
import { writeBatch } from "@/lib/ingest/write";
import { db, transaction } from "@/lib/platform/db/client";
import type { Project } from "@/lib/query/projects/schema";
import { Random } from "./random";
import { traceIdOf } from "./to-batch";
import type { Turn } from "./turns";

const KEY = "groundedness";
const SEED = 20_240_612;
const ITEMS = { drawn: 200, labelled: 160, labelledTwice: 40 };

const SETTINGS = settingsSchema.parse({
  name: "Groundedness check (synthetic labels)",
  description: "A program made up the labels that came with this queue. No person gave them.",
  instructions: "The shop and its conversations are fictional. Label a few to see how it goes.",
  rubric: [
    {
      key: KEY,
      description: "Does the reply keep to what the help articles and tools said?",
      form: { type: "boolean" },
    },
  ],
});

/** Stricter than the judge, so that the corrected mean has something to correct. */
function labelsFor(random: Random, judged: number, count: number): number[] {
  const isGrounded = random.chance(judged > 0.6 ? 0.88 : 0.03);
  return Array.from({ length: count }, () => Number(isGrounded !== random.chance(0.03)));
}

/** Gives the sample a random sample under review, with some items left. */
export async function addSampleQueue({ id: projectId, createdAt }: Project, turns: Turn[]) {
  const queueId = v5("queue", projectId);
  if (await db().reviewQueue.count({ where: { id: queueId } })) return;
  const random = new Random(SEED);
  const frame = turns
    .flatMap((turn) => {
      const judged = turn.scores.find(({ key }) => key === KEY)?.score;
      return judged === undefined ? [] : { turn, judged, lot: random.between(0, 1) };
    })
    .sort((a, b) => a.lot - b.lot)
    .map(({ turn, judged }) => ({ runId: traceIdOf(projectId, turn), judged }));
  const labels = frame.slice(0, ITEMS.labelled).flatMap(({ runId, judged }, place) =>
    labelsFor(random, judged, place < ITEMS.labelledTwice ? 2 : 1).map((score, reviewer) => ({
      ...{ runId, queueId, score, id: v5(`label ${reviewer}`, runId) },
      reviewerId: v5(`reviewer ${reviewer}`, projectId),
    })),
  );
  const shared = { key: KEY, source: "app", comment: JsonText.of("A synthetic label.") };
  await writeBatch({ ...emptyBatch(), feedback: labels.map((label) => ({ ...label, ...shared })) });
  const stateAt = new Date(createdAt);
  const selection = { scope: "traces", filter: "", to: fromDate(stateAt) } as const;
  await transaction(async (tx) => {
    const queue = await insertQueue(tx, { ...SETTINGS, id: queueId, projectId });
    const runIds = frame.map(({ runId }) => runId);
    const sample = { selection, having: KEY };
    await keepSample(tx, queue, { sample, runIds }, runIds.slice(0, ITEMS.drawn));
    await tx.review.createMany({
      data: labels.map(({ id, score: _, ...review }) => ({
        ...review,
        state: "done",
        stateAt,
        labelIds: [id],
      })),
      skipDuplicates: true,
    });
  });
}
