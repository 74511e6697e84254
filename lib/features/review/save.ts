import { v7 as uuid } from "uuid";
import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { conflict, invalid } from "@/lib/base/errors";
import { isSameJson } from "@/lib/base/json/same";
import { type Db, transaction, within } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { lockProject } from "@/lib/query/projects/lock";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { getQueue, lockQueue } from "./read";
import type { Queue, Settings } from "./schema";

async function check(tx: Db, projectId: string | null, { rubric = [], rule }: Partial<Settings>) {
  if (!projectId) {
    if (rule) throw invalid("rule", "Only a queue of one project can have a rule.");
    return;
  }
  const { composites } = await loadScorebook(projectId, tx);
  const at = rubric.findIndex(({ key }) => composites.has(key));
  if (at >= 0) throw invalid(`rubric.${at}.key`, "This is a composite. Label its parts instead.");
}

/** A new or changed rule takes the runs from now on. */
const ruleData = (rule: Settings["rule"]) => ({
  rule: rule ?? Prisma.DbNull,
  ruleSince: rule && new Date(),
  ruleCheckedAt: rule && new Date(),
});

export type NewQueue = Settings & { id?: string; projectId?: string | null };

export async function insertQueue(tx: Db, { id = uuid(), ...settings }: NewQueue): Promise<Queue> {
  const projectId = settings.projectId ?? null;
  if (projectId) await lockProject(tx, projectId);
  await check(tx, projectId, settings);
  const { count } = await tx.reviewQueue.createMany({
    data: { ...settings, id, projectId, ...ruleData(settings.rule) },
    skipDuplicates: true,
  });
  // The SDKs choose the id, and send the request again if its reply is lost.
  const isRepeat = () => tx.reviewQueue.count({ where: { id, projectId, name: settings.name } });
  if (count === 0 && !(await isRepeat())) throw conflict("Another queue has this id.");
  return getQueue(id, tx);
}

export const createQueue = (queue: NewQueue) => transaction((tx) => insertQueue(tx, queue));

/** A field that is left out stays as it is. */
export const updateQueue = (id: string, changes: Partial<Settings>, base?: Base, outer?: Db) =>
  within(outer, async (tx) => {
    const queue = await lockQueue(tx, id);
    const { name, description, instructions, rubric, reviewers, rule } = queue;
    refuseIfChanged(base, { name, description, instructions, rubric, reviewers, rule });
    await check(tx, queue.projectId, changes);
    const { rule: next = rule, ...rest } = changes;
    await tx.reviewQueue.update({
      where: { id: queue.id },
      data: { ...rest, ...(!isSameJson(next, rule) && ruleData(next)), modifiedAt: new Date() },
    });
    return getQueue(id, tx);
  });

/** Its labels stay on their runs, and stay labels. */
export const deleteQueue = (id: string, outer?: Db) =>
  within(outer, async (tx) => {
    const queueId = (await lockQueue(tx, id)).id;
    await tx.review.deleteMany({ where: { queueId } });
    await tx.reviewItem.deleteMany({ where: { queueId } });
    await tx.reviewQueue.delete({ where: { id: queueId } });
  });
