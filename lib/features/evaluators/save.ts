import { isDeepStrictEqual } from "node:util";
import { v7 as uuid } from "uuid";
import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { invalid, orNull } from "@/lib/base/errors";
import { getConnection } from "@/lib/features/evaluators/judge/connections";
import { keptRuns } from "@/lib/features/evaluators/judge/examples";
import { recountBackfill } from "@/lib/features/evaluators/queue/backfill";
import { endRest } from "@/lib/features/evaluators/queue/rest";
import { sweepQueue } from "@/lib/features/evaluators/queue/withdraw";
import { wakeRunner } from "@/lib/ingest/wake-evaluators";
import { type Db, db, transaction } from "@/lib/platform/db/client";
import { lockProject } from "@/lib/query/projects/lock";
import { ownerFor } from "@/lib/query/projects/scorer";
import { listFormerNames } from "@/lib/query/scores/former-names";
import { underPresentNames } from "@/lib/query/scores/naming";
import { findOwners, whyTaken } from "./key-owners";
import { getEvaluator } from "./read";
import {
  DEFAULT_IDLE_SECONDS,
  type Definition,
  methodSchema,
  type OnlineEvaluator,
  type Rule,
} from "./schema";
import { checkMethod, foreseeKeys } from "./trial";

const ruleOf = ({ scope, idleSeconds, filter, samplingRate }: Rule) => ({
  scope,
  idleSeconds: scope === "threads" ? (idleSeconds ?? DEFAULT_IDLE_SECONDS) : null,
  filter,
  samplingRate,
});

/** A filter on a composite's former name would never match again. */
const presentRule = async (tx: Db, projectId: string, rule: Rule) =>
  underPresentNames(ruleOf(rule), await listFormerNames(projectId, tx));

async function checkedMethod(projectId: string, definition: Definition) {
  await checkMethod(projectId, definition);
  if (definition.type === "judge" && !(await orNull(getConnection(definition.connectionId)))) {
    throw invalid("connectionId", "There is no such connection.");
  }
  return { method: methodSchema.parse(definition), keys: await foreseeKeys(projectId, definition) };
}

/** Those that it had may have been deleted since. */
async function checkExamples(projectId: string, definition: Definition, former?: Definition) {
  if (definition.type !== "judge") return;
  const had = former?.type === "judge" ? former.examples : [];
  const known = [...had, ...(await keptRuns(projectId, definition.examples))];
  const stray = definition.examples.find((id) => !known.includes(id));
  if (stray) throw invalid("examples", `This project has no run ${stray}.`);
}

/** Call it under the project's lock, which a composite's save takes too. */
async function checkKeys(
  tx: Db,
  evaluator: Pick<OnlineEvaluator, "id" | "projectId" | "type">,
  keys: string[],
) {
  const [owner] = await findOwners(tx, evaluator, keys);
  if (owner) throw invalid(evaluator.type === "judge" ? "key" : "code", whyTaken(owner));
}

/** Tries the method, which no transaction may wait for, and gives the write that is left to do. */
export async function prepareCreation(projectId: string, definition: Definition, id = uuid()) {
  const { name, paused, type } = definition;
  await checkExamples(projectId, definition);
  const { method, keys } = await checkedMethod(projectId, definition);
  return async (tx: Db) => {
    await lockProject(tx, projectId);
    await checkKeys(tx, { id, projectId, type }, keys);
    await tx.evaluator.createMany({
      data: {
        id,
        projectId,
        version: 1,
        name,
        paused,
        ...(await presentRule(tx, projectId, definition)),
        method,
        keys,
      },
      skipDuplicates: true,
    });
    const first = { evaluatorId: id, version: 1, method };
    await tx.evaluatorVersion.createMany({ data: first, skipDuplicates: true });
  };
}

/** It scores runs from now on. Past runs wait for a backfill. */
export async function createEvaluator(
  projectId: string,
  definition: Definition,
  id = uuid(),
): Promise<OnlineEvaluator> {
  await transaction(await prepareCreation(await ownerFor(projectId), definition, id));
  return getEvaluator(id);
}

/** The same for an edit. Call `follow` once its write is committed. */
export async function prepareUpdate(id: string, definition: Definition, base?: Base) {
  const former = await getEvaluator(id);
  if (definition.type !== former.type) throw invalid("type", "An evaluator keeps its type.");
  await checkExamples(former.projectId, definition, former);
  const isSame = isDeepStrictEqual(methodSchema.parse(former), methodSchema.parse(definition));
  if (isSame && definition.scope !== former.scope) await checkMethod(former.projectId, definition);
  const changed = isSame ? undefined : await checkedMethod(former.projectId, definition);
  async function write(tx: Db) {
    await lockProject(tx, former.projectId);
    const current = await getEvaluator(id, tx);
    refuseIfChanged(base, {
      name: current.name,
      ...ruleOf(current),
      ...methodSchema.parse(current),
    });
    await checkKeys(tx, current, changed?.keys.filter((key) => !current.keys.includes(key)) ?? []);
    await tx.evaluator.update({
      where: { id: current.id },
      data: {
        name: definition.name,
        paused: base ? undefined : definition.paused,
        ...(await presentRule(tx, current.projectId, definition)),
        modifiedAt: new Date(),
        ...(changed && {
          method: changed.method,
          keys: changed.keys.length > 0 ? changed.keys : undefined,
          version: { increment: 1 },
        }),
      },
    });
    if (!changed) return;
    await tx.evaluatorVersion.create({
      data: { evaluatorId: current.id, version: current.version + 1, method: changed.method },
    });
  }
  return { write, follow: () => followEdit(former, !!changed) };
}

async function followEdit(former: OnlineEvaluator, isNewMethod: boolean) {
  const saved = await getEvaluator(former.id);
  const isNewRule = !isDeepStrictEqual(ruleOf(former), ruleOf(saved));
  if (isNewRule) {
    await sweepQueue(saved);
    await recountBackfill(saved);
  }
  // Threads that wait to go idle are looked at again.
  if (isNewMethod || (isNewRule && former.scope === "threads")) await endRest(saved.id);
  else wakeRunner();
  return saved;
}

/**
 * Scores and logs stay as they are. What is still queued runs the new way, if it still matches.
 * A form gives its `base`, and has no say in whether the evaluator is paused.
 */
export async function updateEvaluator(id: string, definition: Definition, base?: Base) {
  const { write, follow } = await prepareUpdate(id, definition, base);
  await transaction(write);
  return follow();
}

/** Ends a judge's wait for its endpoint. */
export const tryNow = async (id: string) => endRest((await getEvaluator(id)).id);

export async function setPaused(id: string, paused: boolean): Promise<void> {
  await db().evaluator.update({ where: { id: (await getEvaluator(id)).id }, data: { paused } });
  wakeRunner();
}
