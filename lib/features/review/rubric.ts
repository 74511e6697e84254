import { db } from "@/lib/platform/db/client";
import { listKeyStats } from "@/lib/query/analytics/key-stats";
import { scorerOf } from "@/lib/query/projects/scorer";
import { findConfig, type Scale } from "@/lib/query/scores/feedback-configs";
import { type Output, outputSchema } from "@/lib/query/scores/output";
import { getQueue, listQueues } from "./read";
import type { AnswerForm, Criterion, Queue, QueueView } from "./schema";

async function judgesForm(projectId: string | null, key: string) {
  const judges = await db().evaluator.findMany({
    where: {
      projectId: projectId ? await scorerOf(projectId) : undefined,
      deletedAt: null,
      keys: { has: key },
    },
    orderBy: { modifiedAt: "desc" },
  });
  return judges.map(({ method }) => (method as { output?: Output }).output).find(Boolean);
}

function formOfScale({ type, min, max, categories }: Scale): AnswerForm | undefined {
  if (type === "freeform") return { type: "text" };
  const named = categories?.map(({ value, label }) => ({
    label: label || `${value}`,
    score: value,
  }));
  const scores = named?.map(({ score }) => score) ?? [];
  const forms = [
    type === "categorical" && { type: "category", categories: named },
    { type: "range", min: min ?? Math.min(0, ...scores), max: max ?? Math.max(1, ...scores) },
  ];
  return forms.map((form) => outputSchema.safeParse(form).data).find(Boolean);
}

/** Yes or no is 1 or 0, which suits any key whose scores lie between those. */
async function formOfScores(projectId: string | null, key: string): Promise<AnswerForm> {
  const stats = projectId ? await listKeyStats(projectId) : [];
  const { min, max } = stats.find((one) => one.key === key) ?? {};
  if (min == null || max == null || (min >= 0 && max <= 1)) return { type: "boolean" };
  return { type: "range", min: Math.min(Math.floor(min), Math.ceil(max) - 1), max: Math.ceil(max) };
}

async function queuesForm(projectId: string | null, key: string) {
  const criteria = (await listQueues({ projectId })).flatMap(({ rubric }) => rubric);
  return criteria.find((one) => one.key === key && one.form)?.form;
}

/** People answer as the key's judge does, so that the two can be compared. */
export async function findForm(projectId: string | null, key: string) {
  const config = await findConfig(key);
  const stated =
    (await judgesForm(projectId, key)) ??
    (config && formOfScale(config.scale)) ??
    (await queuesForm(projectId, key));
  return { form: stated ?? (await formOfScores(projectId, key)), isGuess: !stated };
}

export const suggestForm = async (projectId: string | null, key: string): Promise<AnswerForm> =>
  (await findForm(projectId, key)).form;

const rubricOf = ({ projectId, rubric }: Queue): Promise<Criterion[]> =>
  Promise.all(
    rubric.map(async (one) => ({
      ...one,
      form: one.form ?? (await suggestForm(projectId, one.key)),
    })),
  );

/** A queue as its screen shows it. */
export async function readQueueView(id: string): Promise<QueueView> {
  const queue = await getQueue(id);
  return { ...queue, criteria: await rubricOf(queue) };
}
