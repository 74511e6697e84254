import { v7 as uuid } from "uuid";
import { conflict, invalid, notFound } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { type Db, transaction } from "@/lib/platform/db/client";
import { lockProject } from "@/lib/query/projects/lock";
import { findProjectByIdOrName } from "@/lib/query/projects/read";
import { insertProject } from "@/lib/query/projects/save";
import { changesBetween, nameOf, namesake } from "./changes";
import { readConfig } from "./read-config";
import type { ApplyReport } from "./report";
import { planSteps, runSteps } from "./steps";
import { readStored } from "./stored";

export interface ApplyOptions {
  dryRun?: boolean;
  prune?: boolean;
  /** May throw, to turn down the changes before they are committed. */
  approve?: (report: ApplyReport) => void;
}

const ATTEMPTS = 3;

/** An experiment or a dataset may be scored by definitions that are another project's. */
export async function findByIdOrName(given: string) {
  const project = await findProjectByIdOrName(given);
  if (project && project.kind !== "tracing") {
    throw invalid("project", `“${project.name}” is not a tracing project.`);
  }
  // An id that finds nothing is no name for a new project.
  if (!project && toUuid(given)) throw notFound(`Project ${given}`);
  return project;
}

/** Undefined if someone changed the project between the plan and its lock. */
async function attempt(target: string, text: string, options: ApplyOptions) {
  const { dryRun = false, prune, approve } = options;
  const file = readConfig(text);
  const found = await findByIdOrName(target);
  const { id, name } = found ?? { id: uuid(), name: target };
  const before = found ? await readStored(id) : [];
  const absent = before.filter((item) => !namesake(file.items, item));
  const steps = await planSteps(id, file, before, prune ? absent : []);
  file.throwIfRefused();

  async function write(tx: Db): Promise<ApplyReport | undefined> {
    if (!found) await insertProject(tx, { id, name });
    await lockProject(tx, id);
    if (changesBetween(before, await readStored(id, tx)).length > 0) return undefined;
    await runSteps(tx, steps);
    file.throwIfRefused();
    // Read back, so that the diff shows what the verbs really made of the file.
    const after = await readStored(id, tx);
    return {
      project: { id: found || !dryRun ? id : null, name, is_new: !found },
      dry_run: dryRun,
      changes: changesBetween(before, after),
      kept: prune ? [] : absent.map(nameOf),
      warnings: after.flatMap((item) =>
        item.value.problem ? { ...nameOf(item), message: item.value.problem } : [],
      ),
    };
  }

  const isKept = (report?: ApplyReport) =>
    !dryRun && !!report && (!found || report.changes.length > 0);
  const report = await transaction(async (tx) => {
    await tx.$executeRaw`SAVEPOINT whole`;
    const written = await write(tx);
    if (written) approve?.(written);
    if (!isKept(written)) await tx.$executeRaw`ROLLBACK TO SAVEPOINT whole`;
    return written;
  });
  if (isKept(report)) for (const step of steps) await step.follow?.();
  return report;
}

/** Makes a project's definitions those of the file, all or none. The project is created if needed. */
export async function applyConfig(project: string, text: string, options: ApplyOptions = {}) {
  for (let tries = 0; tries < ATTEMPTS; tries++) {
    const report = await attempt(project, text, options);
    if (report) return report;
  }
  throw conflict("Nothing was applied, because the project keeps being changed. Try again.");
}
