import { v7 as uuid } from "uuid";
import { refuseIfChanged } from "@/lib/base/edits";
import { conflict, notFound } from "@/lib/base/errors";
import { isSameJson } from "@/lib/base/json/same";
import { pinComposites } from "@/lib/features/charts/pins";
import { type Db, db, within } from "@/lib/platform/db/client";
import { Prisma } from "@/lib/platform/db/generated/client";
import { lockProject } from "@/lib/query/projects/lock";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { settleDestination } from "./destinations";
import { getAlertRow, settingsOf } from "./read";
import type { AlertInput, AlertRef } from "./schema";

const ALERTS_PER_PROJECT = 100;

// `fired` is left alone, so that a receiver who heard of a firing also hears of its end.
const checkAgain = () => ({ nextCheckAt: new Date(0), revision: { increment: 1 } });
const forgetState = () => ({ state: "new", stateSince: new Date(), reading: Prisma.DbNull });

/** Edits the alert with `id`, or creates one. Either way it is checked at once. */
export const saveAlert = (input: AlertInput, outer?: Db) =>
  within(outer, async (tx) => {
    const { projectId, id, name, rule: typed, base } = input;
    await lockProject(tx, projectId);
    const saved = id ? await getAlertRow({ projectId, id }, tx) : undefined;
    const current = saved && settingsOf(saved, await loadScorebook(projectId, tx));
    if (current) refuseIfChanged(base, current);
    const { definition: rule, pins } = await pinComposites(tx, projectId, typed);
    const destinationId = await settleDestination(tx, input, saved?.destinationId);
    const data = { name, rule, pins, destinationId };
    if (current) {
      const same = isSameJson(current.rule, rule);
      return tx.alert.update({
        where: { id },
        data: { ...data, ...checkAgain(), ...(!same && forgetState()) },
        select: { id: true },
      });
    }
    if ((await tx.alert.count({ where: { projectId } })) >= ALERTS_PER_PROJECT) {
      throw conflict(`A project has at most ${ALERTS_PER_PROJECT} alerts.`);
    }
    return tx.alert.create({
      data: { ...data, id: uuid(), projectId, nextCheckAt: new Date(0) },
      select: { id: true },
    });
  });

export async function pauseAlert({ projectId, id }: AlertRef, paused: boolean, tx: Db = db()) {
  const { count } = await tx.alert.updateMany({
    where: { projectId, id },
    data: { paused, ...checkAgain(), ...forgetState() },
  });
  if (count === 0) throw notFound("This alert");
}

export async function deleteAlert({ projectId, id }: AlertRef, tx: Db = db()): Promise<void> {
  await tx.alert.deleteMany({ where: { projectId, id } });
}
