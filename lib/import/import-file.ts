import { UserError } from "@/lib/errors";
import { stopIfAbandoned } from "@/lib/http/abandon";
import { ensureProject } from "@/lib/projects/save";
import type { ImportOptions } from "./options";
import { planImport } from "./plan";
import { readFile } from "./read-file";
import type { ImportReport, Progress } from "./report";
import { Store } from "./store";
import { surveyFile } from "./survey";
import { PieceMaker } from "./to-piece";

/** Reads the file twice: to settle how it is meant, and then to store it. A doubt stores nothing. */
export async function importFile(
  file: Blob,
  projectName: string,
  options: ImportOptions,
  onProgress?: (progress: Progress) => void,
): Promise<ImportReport> {
  const read = (stage: Progress["stage"]) =>
    readFile(file, options, (bytes) => {
      stopIfAbandoned();
      onProgress?.({ stage, share: bytes / file.size });
    });
  const plan = planImport(await surveyFile(read("reading")), options);
  if (plan.problems.length > 0) {
    throw new UserError(
      422,
      plan.problems
        .slice(0, 5)
        .map(({ message }) => message)
        .join(" "),
    );
  }

  const { id, name } = await ensureProject({ name: projectName });
  const maker = new PieceMaker(id, plan);
  const store = new Store(id);
  for await (const entry of read("storing")) {
    if (entry.kind === "unreadable")
      store.refuse(entry.line, { subject: "", reason: entry.reason });
    else if (entry.kind === "composite") await store.addComposite(entry.line, entry.members);
    else await store.add(maker.make(entry));
  }
  await store.flush();
  store.tally.refused.sort((a, b) => a.line - b.line);
  const columns = plan.columns.map(({ name, role }) => ({ name, role }));
  return { project: { id, name }, ...store.tally, columns, notes: plan.notes };
}
