import { isDeepStrictEqual } from "node:util";
import { v7 as uuid } from "uuid";
import { db } from "@/lib/db/client";
import { invalid, orNull } from "@/lib/errors";
import { wakeRunner } from "@/lib/evaluations/wake";
import { getConnection } from "@/lib/judge/connections";
import { getProject } from "@/lib/projects/read";
import { checkCode } from "./code";
import { getEvaluator } from "./read";
import { type Definition, methodSchema, type OnlineEvaluator } from "./schema";
import { foreseeKeys } from "./trial";

const settingsOf = ({ name, scope, filter, samplingRate, paused }: Definition) => ({
  name,
  scope,
  filter,
  samplingRate,
  paused,
});

async function checkedMethod(projectId: string, definition: Definition) {
  if (definition.type === "code") await checkCode(definition.code);
  else if (!(await orNull(getConnection(definition.connectionId)))) {
    throw invalid("connectionId", "There is no such connection.");
  }
  return { method: methodSchema.parse(definition), keys: await foreseeKeys(projectId, definition) };
}

/** It scores runs from now on. Past runs wait for a backfill. */
export async function createEvaluator(
  projectId: string,
  definition: Definition,
  id = uuid(),
): Promise<OnlineEvaluator> {
  await getProject(projectId);
  const method = await checkedMethod(projectId, definition);
  await db().evaluator.createMany({
    data: { id, projectId, version: 1, ...settingsOf(definition), ...method },
    skipDuplicates: true,
  });
  return getEvaluator(id);
}

/** Scores and logs stay as they are. What is still queued runs the new way. */
export async function updateEvaluator(id: string, definition: Definition) {
  const former = await getEvaluator(id);
  if (definition.type !== former.type) throw invalid("type", "An evaluator keeps its type.");
  const isSame = isDeepStrictEqual(methodSchema.parse(former), methodSchema.parse(definition));
  const changed = isSame ? undefined : await checkedMethod(former.projectId, definition);
  await db().evaluator.update({
    where: { id: former.id },
    data: {
      ...settingsOf(definition),
      modifiedAt: new Date(),
      ...(changed && {
        method: changed.method,
        keys: changed.keys.length > 0 ? changed.keys : undefined,
        version: { increment: 1 },
        restingUntil: null,
      }),
    },
  });
  wakeRunner();
  return getEvaluator(id);
}

export async function setPaused(id: string, paused: boolean): Promise<void> {
  await db().evaluator.update({ where: { id: (await getEvaluator(id)).id }, data: { paused } });
  wakeRunner();
}
