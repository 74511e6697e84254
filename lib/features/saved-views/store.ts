import { v7 as uuid } from "uuid";
import { type Base, refuseIfChanged } from "@/lib/base/edits";
import { conflict, invalid, notFound } from "@/lib/base/errors";
import { followPins, type Pin, pinComposites } from "@/lib/features/charts/pins";
import { type Db, db, transaction, within } from "@/lib/platform/db/client";
import { lockProject } from "@/lib/query/projects/lock";
import { loadScorebook } from "@/lib/query/scores/scorebook";
import { type SavedView, VIEWS_PER_PROJECT, type ViewDefinition } from "./schema";

export async function listViews(projectId: string, client: Db = db()): Promise<SavedView[]> {
  const book = await loadScorebook(projectId, client);
  const views = await client.savedView.findMany({ where: { projectId } });
  return views
    .map(({ id, name, definition, pins }) => ({
      id,
      name,
      ...followPins(definition as ViewDefinition, pins as Pin[], book),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

const OVERTAKEN = "Someone else has just saved a view of this name. Save again to replace it.";

/** Replaces the view of that name, if there is one. `base` has its definition, or null for none. */
export const saveView = (
  projectId: string,
  name: string,
  shown: ViewDefinition,
  base?: Base,
  outer?: Db,
) =>
  within(outer, async (tx) => {
    await lockProject(tx, projectId);
    const replaced = (await listViews(projectId, tx)).find((view) => view.name === name);
    if (replaced) refuseIfChanged(base, { definition: replaced.definition }, OVERTAKEN);
    const { definition, pins } = await pinComposites(tx, projectId, shown);
    const others = await tx.savedView.count({ where: { projectId, name: { not: name } } });
    if (others >= VIEWS_PER_PROJECT) {
      throw conflict(`A project has at most ${VIEWS_PER_PROJECT} saved views.`);
    }
    await tx.savedView.upsert({
      where: { projectId_name: { projectId, name } },
      create: { id: uuid(), projectId, name, definition, pins },
      update: { definition, pins },
    });
  });

export const renameView = (projectId: string, id: string, name: string, base?: Base) =>
  transaction(async (tx) => {
    await lockProject(tx, projectId);
    if (await tx.savedView.findFirst({ where: { projectId, name, id: { not: id } } })) {
      throw invalid("name", "Another view has this name.");
    }
    const view = await tx.savedView.findFirst({ where: { projectId, id } });
    if (!view) throw notFound("This view");
    refuseIfChanged(base, { name: view.name });
    await tx.savedView.updateMany({ where: { id }, data: { name } });
  });

export async function deleteView(projectId: string, id: string, tx: Db = db()): Promise<void> {
  await tx.savedView.deleteMany({ where: { projectId, id } });
}
