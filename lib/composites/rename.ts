import { followPins } from "@/lib/charts/pins";
import type { Db } from "@/lib/db/client";
import { invalid } from "@/lib/errors";
import { LIMITS } from "@/lib/limits";
import { loadScorebook, type Scorebook } from "@/lib/scores/scorebook";
import { usersOf } from "./read";
import type { Composite } from "./schema";

/** The composites that use a renamed one, under its new name. */
export const renameInParts = (book: Scorebook, from: string, to: string): Composite[] =>
  usersOf(book, from).map((user) => {
    if (user.parts.some((part) => part.key === to)) {
      throw invalid(
        "name",
        `${user.name} uses this composite and already has a part of that name.`,
      );
    }
    return {
      ...user,
      parts: user.parts.map((part) => (part.key === from ? { ...part, key: to } : part)),
    };
  });

/** Call once the new name is saved. Ingest reads these filters as they stand, so they are rewritten. */
export async function renameInEvaluators(tx: Db, former: Composite): Promise<void> {
  const { projectId } = former;
  const book = await loadScorebook(projectId, tx);
  const evaluators = await tx.evaluator.findMany({
    where: { projectId, deletedAt: null },
    select: { id: true, name: true, filter: true },
  });
  for (const evaluator of evaluators) {
    const { filter } = followPins(evaluator, [former], book).definition;
    if (filter === evaluator.filter) continue;
    if (filter.length > LIMITS.filterLength) {
      throw invalid("name", `It would make the filter of ${evaluator.name} too long.`);
    }
    await tx.evaluator.update({ where: { id: evaluator.id }, data: { filter } });
  }
}
