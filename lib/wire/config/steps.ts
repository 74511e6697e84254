import { isUserError, plainMessage, type UserError } from "@/lib/base/errors";
import type { Db } from "@/lib/platform/db/client";
import { nameOf, namesake } from "./changes";
import type { ConfigFile } from "./read-config";
import { describeItem, type Path } from "./report";
import { spell } from "./shape";
import type { StoredItem } from "./stored";
import { prepare, type Step, VERBS } from "./verbs";
import { writeItem } from "./write-config";

export type PlannedStep = Step & { refuse(error: UserError): void };

/** Only a fault in the file becomes a problem. Anything else ends the apply as it is. */
function faultOf(error: unknown): UserError {
  if (isUserError(error) && error.status < 500) return error;
  throw error;
}

function refuseAt(file: ConfigFile, path: Path, { fields, message }: UserError): void {
  const causes = Object.entries(fields);
  if (causes.length === 0) file.refuse(path, message);
  for (const [field, cause] of causes) {
    file.refuse([...path, ...field.split(".").filter(Boolean).map(spell)], cause);
  }
}

/** What turns the stored items into the file's, without those `pruned`. The rest is not touched. */
export async function planSteps(
  projectId: string,
  file: ConfigFile,
  stored: StoredItem[],
  pruned: StoredItem[],
): Promise<PlannedStep[]> {
  const steps = pruned.map(
    (item): PlannedStep => ({
      write: (tx) => VERBS[item.kind].remove(tx, projectId, item.value.id),
      refuse: (error) =>
        file.refuse(null, `Cannot delete ${describeItem(nameOf(item))}: ${plainMessage(error)}`),
    }),
  );
  for (const item of file.items) {
    const saved = namesake(stored, item);
    // Its number would shift once an older one of its name is gone, unless it is saved with it.
    const mayShift = saved?.isNumbered && pruned.some(({ kind }) => kind === item.kind);
    if (saved && !mayShift && writeItem(saved) === writeItem(item)) continue;
    const refuse = (error: UserError) => refuseAt(file, item.path, error);
    try {
      steps.push({ ...(await prepare(item.kind, projectId, item.value, saved?.value.id)), refuse });
    } catch (error) {
      refuse(faultOf(error));
    }
  }
  return steps;
}

/**
 * One item can stand in another's way: a composite may hold a key that is to pass to an evaluator,
 * or a part of a level that is about to change. So a refused step waits for the others and is tried
 * again, and only what never gets through is a problem.
 */
export async function runSteps(tx: Db, steps: PlannedStep[]): Promise<void> {
  const refused = new Map<PlannedStep, UserError>();
  for (const step of steps) {
    await tx.$executeRaw`SAVEPOINT step`;
    try {
      await step.write(tx);
    } catch (error) {
      refused.set(step, faultOf(error));
      await tx.$executeRaw`ROLLBACK TO SAVEPOINT step`;
    }
    await tx.$executeRaw`RELEASE SAVEPOINT step`;
  }
  if (refused.size < steps.length) return runSteps(tx, [...refused.keys()]);
  for (const [step, error] of refused) step.refuse(error);
}
