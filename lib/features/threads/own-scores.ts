import { db } from "@/lib/platform/db/client";
import { and, float, raw, sql } from "@/lib/platform/db/sql";
import { figuresOf, OUTCOME_OF_RUN } from "@/lib/query/analytics/figures";
import { type Condition, joinConditions } from "@/lib/query/filters/conditions";
import { splitConditions } from "@/lib/query/filters/split-conditions";
import type { Filter } from "@/lib/query/filters/tree";
import { scorerOf } from "@/lib/query/projects/scorer";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import { copyFilterSql } from "@/lib/query/selection/in-copy";
import { turnsIn } from "./selection";

/** The keys and composites that speak of a whole thread, and so sit on just one of its turns. */
export async function listThreadScores(projectId: string, book: Scorebook): Promise<string[]> {
  const evaluators = await db().evaluator.findMany({
    where: { projectId: await scorerOf(projectId) },
    select: { scope: true, keys: true },
    // A deleted evaluator's scores stay, and its key may have passed to another.
    orderBy: { deletedAt: { sort: "asc", nulls: "last" } },
  });
  const levels = new Map<string, string>([
    ...evaluators.flatMap(({ scope, keys }) => keys.map((key) => [key, scope] as const)),
    ...[...book.composites].map(([name, { level }]) => [name, level] as const),
  ]);
  return [...levels].flatMap(([key, level]) => (level.startsWith("thread") ? key : []));
}

/** A test that some turn must pass, in any period, or that none may. */
export interface ThreadTest {
  filter: Filter;
  isDenied: boolean;
}

function toThreadTest(condition: Condition): ThreadTest {
  const isDenied = condition.kind === "score" && condition.test === "lacks";
  const filter = joinConditions([isDenied ? { ...condition, test: "has" } : condition]) as Filter;
  return { filter, isDenied };
}

/** Parts a filter's conditions on the thread's own scores from those that one turn must pass together. */
export function partFilter(filter: Filter | undefined, threadScores: string[]) {
  const isOfThread = (condition: Condition) =>
    (condition.kind === "score" || condition.kind === "label") &&
    !condition.reach &&
    threadScores.includes(condition.key);
  const conditions = splitConditions(filter);
  const ofThread = conditions.filter(isOfThread).map(toThreadTest);
  if (ofThread.length === 0) return { ofTurn: filter, ofThread };
  return { ofTurn: joinConditions(conditions.filter((one) => !isOfThread(one))), ofThread };
}

/** The copy's threads that pass the tests, each with its mean of a score as `value`. Nothing if neither is asked. */
export async function wholeThreadsSql(
  projectId: string,
  book: Scorebook,
  tests: ThreadTest[],
  key?: string,
) {
  if (tests.length === 0 && key === undefined) return undefined;
  const passes = await Promise.all(
    tests.map(async ({ filter, isDenied }) => {
      const test = await copyFilterSql({ projectId, scope: "traces", filter }, book);
      return sql`bool_or(${test}) IS ${raw(isDenied ? "NOT TRUE" : "TRUE")}`;
    }),
  );
  // Rounded, since a sum's last digit follows the order of its terms, and a cursor holds it.
  const value =
    key === undefined
      ? sql`NULL`
      : sql`round(${figuresOf(book, key, OUTCOME_OF_RUN).mean(book.turnSql(key))} * ${float(1e9)}) / ${float(1e9)}`;
  return sql`(SELECT r.thread_id, ${value} AS value ${turnsIn({ projectId })}
    GROUP BY r.thread_id HAVING ${and(passes)})`;
}
