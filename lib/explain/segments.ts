import { distinct } from "@/lib/collections";
import { db } from "@/lib/db/client";
import { float, given, join, raw, rows, sql } from "@/lib/db/sql";
import { LIMITS } from "@/lib/limits";
import type { Selection } from "@/lib/runs/schema";
import { thinned } from "@/lib/runs/thinned";
import type { Scorebook } from "@/lib/scores/scorebook";
import { scoredSql } from "@/lib/scores/scored-sql";
import { scanInSlices } from "@/lib/sums/slices";
import { LEAST_RUNS, type Moments, NO_RUNS, plus } from "./moments";
import type { Segment } from "./schema";

const SAMPLE = 4000;
const LEAST_SHARE = 0.005;
const MOST_KEYS = 30;

interface Label {
  kind: Segment["split"]["by"];
  /** Empty for a tag or a name. */
  key: string;
  value: string;
}

/**
 * The values common enough among the `count` scored runs to be worth testing. That leaves out ids
 * of every kind, and threads however long, since a thread's runs are not independent evidence.
 * Scores play no part in the choice, so it cannot favour a fluke.
 */
export async function commonSegments(
  selection: Selection,
  book: Scorebook,
  score: string,
  count: number,
): Promise<Segment[]> {
  const found = await scanInSlices(selection, (slice) =>
    rows<Label & { runs: number }>(
      db(),
      sql`SELECT seen.*, count(*)::int AS runs FROM runs r, LATERAL (
            SELECT 'name' AS kind, '' AS key, r.name AS value
            UNION ALL SELECT DISTINCT 'tag', '', unnest(r.tags)
            UNION ALL SELECT 'metadata', m.* FROM jsonb_each_text(r.metadata) m
              WHERE m.key <> '' AND m.value IS DISTINCT FROM r.thread_id) seen
          WHERE ${thinned(scoredSql(slice, book, [score]), count, SAMPLE)}
            AND greatest(length(seen.key), length(seen.value)) <= ${LIMITS.nameLength}
          GROUP BY 1, 2, 3`,
    ),
  );
  const labels = new Map<string, Label & { runs: number }>();
  for (const { runs, ...label } of found) {
    const id = JSON.stringify(label);
    labels.set(id, { ...label, runs: runs + (labels.get(id)?.runs ?? 0) });
  }
  const least = Math.max(LEAST_RUNS, Math.min(count, SAMPLE) * LEAST_SHARE);
  const common = [...labels.values()].filter(({ runs }) => runs >= least);
  const keys = distinct(common.toSorted((a, b) => b.runs - a.runs).map(({ key }) => key));
  const kept = new Set(["", ...keys.filter(Boolean).slice(0, MOST_KEYS)]);
  return common
    .filter(({ key }) => kept.has(key))
    .map(({ kind: by, key, value }) => ({
      split: by === "metadata" ? { by, key } : { by },
      value,
    }));
}

const keyOf = ({ split }: Segment) => (split.by === "metadata" ? split.key : "");

/** The moments of all the scored runs, and of each segment's, in one scan. */
export async function readMoments(
  selection: Selection,
  book: Scorebook,
  { score, centre }: { score: string; centre: number },
  segments: Segment[],
): Promise<{ all: Moments; each: Moments[] }> {
  const keys = distinct(segments.map(keyOf).filter(Boolean));
  const columns = keys.map((_, index) => `value${index}`);
  const labels = raw(["name", "tags", ...columns].join());
  const wanted = given({ place: "int", kind: "text", key: "text", value: "text" }, [
    { place: 0, kind: "all", key: "", value: "" },
    ...segments.map((one, index) => ({
      place: index + 1,
      kind: one.split.by,
      key: keyOf(one),
      value: one.value,
    })),
  ]);
  const read = [
    sql`${book.sql(score)} - ${float(centre)}, r.name, r.tags`,
    ...keys.map((key) => sql`r.metadata ->> ${key}::text`),
  ];
  // Runs with the same labels are pooled first, which leaves few rows to fan out.
  const found = await scanInSlices(selection, (slice) =>
    rows<Moments & { place: number }>(
      db(),
      sql`SELECT given.place, sum(runs)::int AS count, sum(total) AS total, sum(squares) AS squares
          FROM (SELECT ${labels}, count(*) AS runs, sum(score) AS total, sum(score * score) AS squares
                FROM (SELECT ${join(read)} FROM runs r WHERE ${scoredSql(slice, book)} OFFSET 0) r(score, ${labels})
                WHERE score IS NOT NULL GROUP BY ${labels}) pooled
            CROSS JOIN LATERAL (
              VALUES ('all', '', ''), ('name', '', name)
              UNION ALL SELECT DISTINCT 'tag', '', unnest(tags)
              UNION ALL SELECT 'metadata', m.* FROM unnest(${keys}::text[], ARRAY[${raw(columns.join())}]::text[]) m
            ) seen(kind, key, value)
            JOIN ${wanted} USING (kind, key, value)
          GROUP BY given.place`,
    ),
  );
  const moments = [NO_RUNS, ...segments.map(() => NO_RUNS)];
  for (const { place, ...own } of found) moments[place] = plus(moments[place] ?? NO_RUNS, own);
  return { all: moments[0] ?? NO_RUNS, each: moments.slice(1) };
}
