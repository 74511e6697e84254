import { notFound } from "@/lib/base/errors";
import { toUuid } from "@/lib/base/ids";
import { type Db, db } from "@/lib/platform/db/client";
import { sql } from "@/lib/platform/db/sql";
import { lockProject } from "@/lib/query/projects/lock";
import type { Composite } from "@/lib/query/scores/composite";
import { loadScorebook, loadScorebooks, type Scorebook } from "@/lib/query/scores/scorebook";

const compositesIn = (books: Iterable<Scorebook>) =>
  [...books].flatMap((book) => [...book.composites.values()]);

/** Oldest first. Without a project, those of every project. */
export async function listComposites(projectId?: string): Promise<Composite[]> {
  if (projectId) return compositesIn([await loadScorebook(projectId)]);
  const all = compositesIn((await loadScorebooks(sql`p.scored_by IS NULL`)).values());
  return all.sort((a, b) => a.id.localeCompare(b.id));
}

/** As its own project has it, which for an experiment's is the dataset's or the lender. */
export async function getComposite(id: string, client: Db = db()): Promise<Composite> {
  const uuid = toUuid(id) ?? null;
  const owner = sql`p.id = (SELECT project_id FROM composites WHERE id = ${uuid}::uuid)`;
  const books = await loadScorebooks(owner, client);
  const composite = compositesIn(books.values()).find((candidate) => candidate.id === uuid);
  if (!composite) throw notFound(`Composite ${id}`);
  return composite;
}

/** Read again under its project's lock, so that it stays as it is until the commit. */
export async function lockComposite(tx: Db, id: string): Promise<Composite> {
  await lockProject(tx, (await getComposite(id, tx)).projectId);
  return getComposite(id, tx);
}

export function compositeIn(book: Scorebook, id: string): Composite {
  const composite = compositesIn([book]).find((candidate) => candidate.id === id);
  if (!composite) throw notFound(`Composite ${id}`);
  return composite;
}

/** The composites that have `name` as a part. */
export const usersOf = (book: Scorebook, name: string) =>
  compositesIn([book]).filter(({ parts }) => parts.some((part) => part.key === name));
