import { v7 as uuid } from "uuid";
import { followPins, type Pin, pinComposites } from "@/lib/charts/pins";
import { db, transaction } from "@/lib/db/client";
import { conflict, invalid, notFound } from "@/lib/errors";
import { lockProject } from "@/lib/projects/lock";
import { loadScorebook } from "@/lib/scores/scorebook";
import { type SavedView, VIEWS_PER_PROJECT, type ViewDefinition } from "./schema";

export async function listViews(projectId: string): Promise<SavedView[]> {
  const book = await loadScorebook(projectId);
  const views = await db().savedView.findMany({ where: { projectId } });
  return views
    .map(({ id, name, definition, pins }) => ({
      id,
      name,
      ...followPins(definition as ViewDefinition, pins as Pin[], book),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Replaces the view of that name, if there is one. */
export const saveView = (projectId: string, name: string, definition: ViewDefinition) =>
  transaction(async (tx) => {
    await lockProject(tx, projectId);
    const pins = pinComposites(definition, await loadScorebook(projectId, tx));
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

export const renameView = (projectId: string, id: string, name: string) =>
  transaction(async (tx) => {
    await lockProject(tx, projectId);
    if (await tx.savedView.findFirst({ where: { projectId, name, id: { not: id } } })) {
      throw invalid("name", "Another view has this name.");
    }
    const { count } = await tx.savedView.updateMany({ where: { projectId, id }, data: { name } });
    if (count === 0) throw notFound("This view");
  });

export async function deleteView(projectId: string, id: string): Promise<void> {
  await db().savedView.deleteMany({ where: { projectId, id } });
}
