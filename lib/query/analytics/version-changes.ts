// Where an evaluator's version changes among the runs. The time of the edit would not say: a backfill
// moves that place into the past, or does away with it. So some runs are asked who scored them.

import { groupBy } from "@/lib/base/collections";
import { isSameJson } from "@/lib/base/json/same";
import { db } from "@/lib/platform/db/client";
import { rows, type Sql, sql, uuids } from "@/lib/platform/db/sql";
import { copyRows } from "@/lib/query/copy/read";
import { scorerOf } from "@/lib/query/projects/scorer";
import { entryOf } from "@/lib/query/scores/entries";
import type { Scorebook } from "@/lib/query/scores/scorebook";
import { selectRuns } from "@/lib/query/selection/in-copy";
import type { Period } from "@/lib/query/selection/schema";

export interface Scorer {
  id: string;
  name: string;
  version: number;
}

export interface VersionChange {
  key: string;
  from: Scorer;
  to: Scorer;
  /** The start of a run that is among the first with the new version, in milliseconds. */
  at: number;
}

/** Some runs, and what parts them into stretches. The first and last of each stretch are asked. */
interface Search {
  periods: Pick<Period, "from" | "to">[];
  /** A day, unless given. */
  stretch?: Sql;
  /** Another project that the same evaluators score, whose runs count as coming first. */
  earlier?: Scorebook;
}

const DAY = sql`date_trunc('day', r.start_time::timestamp)`;

async function probe(key: string, book: Scorebook, { periods, stretch = DAY }: Search) {
  const { projectId } = book;
  const slot = book.keys.get(key)?.slot ?? 0;
  const isScored = sql`list_has_any(r.sources, [${entryOf(slot, "model")}::text, ${entryOf(slot, "evaluator")}::text])`;
  const ends: { id: string; at: number }[] = [];
  for (const period of periods) {
    const runs = await selectRuns({ ...period, projectId, scope: "runs" }, book);
    const found = await copyRows<(typeof ends)[number]>(
      sql`SELECT run.id::text AS id, epoch_ms(run.time)::float8 AS "at" FROM (
            SELECT unnest([min(run), max(run)]) AS run
            FROM (SELECT {time: r.start_time, id: r.id} AS run, ${stretch} AS stretch ${runs} AND ${isScored})
            GROUP BY stretch) ORDER BY run`,
    );
    ends.push(...found);
  }
  const records = await rows<{ runId: string; id: string; version: number }>(
    db(),
    sql`SELECT run_id AS "runId", evaluator_id AS id, evaluator_version AS version FROM feedback
        WHERE run_id = ANY(${uuids(ends.map(({ id }) => id))}) AND key = ${key} AND deleted_at IS NULL
          AND evaluator_version IS NOT NULL AND (score IS NOT NULL OR value IS NOT NULL)
        ORDER BY evaluator_id`,
  );
  const byRun = groupBy(records, ({ runId }) => runId);
  return ends.flatMap(({ id, at }) => {
    const record = byRun.get(id)?.at(-1);
    return record ? { at, id: record.id, version: record.version } : [];
  });
}

/** These make a new version, but no score depends on them. */
const LIMITS = { dailyCap: 0, concurrency: 0, timeoutSeconds: 0 };

async function scoresAlike(from: Scorer, to: Scorer): Promise<boolean> {
  if (from.id !== to.id) return false;
  const found = await db().evaluatorVersion.findMany({
    where: { evaluatorId: to.id, version: { in: [from.version, to.version] } },
  });
  const [first, second] = found.map(({ method }) => ({ ...(method as object), ...LIMITS }));
  return !!first && !!second && isSameJson(first, second);
}

/** For a key, or for every key that a composite rests on. Earliest first. */
export async function findVersionChanges(score: string, book: Scorebook, search: Search) {
  const keys = book.keysUnder(score);
  const evaluators = await db().evaluator.findMany({
    where: { projectId: await scorerOf(book.projectId), keys: { hasSome: keys } },
    select: { id: true, name: true, version: true, keys: true },
  });
  const changes: VersionChange[] = [];
  const alike = new Map<string, boolean>();
  for (const key of keys) {
    const writers = evaluators.filter((evaluator) => evaluator.keys.includes(key));
    if (writers.length < 2 && writers.every(({ version }) => version === 1)) continue;
    let from: Scorer | undefined;
    const before = search.earlier ? await probe(key, search.earlier, search) : [];
    for (const { at, id, version } of [...before, ...(await probe(key, book, search))]) {
      const name = writers.find((writer) => writer.id === id)?.name;
      if (name === undefined || (from?.id === id && from.version === version)) continue;
      const to = { id, name, version };
      const pair = JSON.stringify([from, to]);
      if (!alike.has(pair)) alike.set(pair, !from || (await scoresAlike(from, to)));
      if (from && !alike.get(pair)) changes.push({ key, from, to, at });
      from = to;
    }
  }
  return changes.sort((a, b) => a.at - b.at);
}
