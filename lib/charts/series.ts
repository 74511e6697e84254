import { groupBy, sum } from "@/lib/collections";
import { db } from "@/lib/db/client";
import { float, instant, rows, type Sql, sql } from "@/lib/db/sql";
import { invalid } from "@/lib/errors";
import { selectionSql } from "@/lib/runs/selection";
import { loadScorebook, type Scorebook } from "@/lib/scores/scorebook";
import { roundScore } from "@/lib/scores/value";
import { groupsSql } from "@/lib/sums/groups";
import { scanInSlices } from "@/lib/sums/slices";
import { type Instant, toMicros } from "@/lib/time/instant";
import { bucketEdges, suitableBucket } from "./buckets";
import type { Series, SeriesQuery } from "./schema";

/** The period in milliseconds. An open end stretches to the project's first or last run. */
async function periodOf({ projectId, from, to }: SeriesQuery): Promise<[number, number]> {
  const ms = (time: Instant) => toMicros(time) / 1000;
  if (from && to) {
    if (to <= from) throw invalid("end_time", "The period must end after it starts.");
    return [ms(from), ms(to)];
  }
  const [span] = await rows<{ first: Instant | null; last: Instant | null }>(
    db(),
    sql`SELECT ${instant("min(start_time)")} AS first, ${instant("max(start_time)")} AS last
        FROM runs WHERE project_id = ${projectId}::uuid`,
  );
  const first = from ?? span?.first;
  const start = first ? ms(first) : Date.now();
  // A period that is open from a given start runs up to now, even if the runs stopped earlier.
  const newest = Math.max(span?.last ? ms(span.last) : 0, from ? Date.now() : 0, start) + 1;
  return to ? [Math.min(start, ms(to) - 1), ms(to)] : [start, newest];
}

/** Without a filter, the stored sums answer for any weights. With one, the runs are scanned. */
function totalsByBucket(query: SeriesQuery, book: Scorebook, edges: Sql) {
  const form = query.key === undefined ? undefined : book.formOf(query.key);
  // OFFSET 0 has each score worked out once, and not once for each aggregate.
  const totals = (source: Sql) =>
    rows<{ place: number; count: number; total: number | null }>(
      db(),
      sql`SELECT width_bucket(start_time, ${edges}) - 1 AS place, sum(runs)::int AS count, sum(total) AS total
          FROM (${source} OFFSET 0) source(start_time, runs, total)
          WHERE total IS NOT NULL GROUP BY 1`,
    );
  if (!query.filter) {
    const total = form ? book.totalSql(form) : float(0);
    return totals(sql`SELECT g.start_time, g.runs, ${total} FROM ${groupsSql(query)}`);
  }
  const score = form ? book.formSql(form) : float(0);
  return scanInSlices(query, (slice) =>
    totals(sql`SELECT r.start_time, 1, ${score} FROM runs r WHERE ${selectionSql(slice, book)}`),
  );
}

export async function readSeries(query: SeriesQuery, loaded?: Scorebook): Promise<Series> {
  const book = loaded ?? (await loadScorebook(query.projectId));
  const [from, to] = await periodOf(query);
  const bucket = query.bucket ?? suitableBucket(from, to);
  const edges = bucketEdges(from, to, bucket, query.timezone).map((ms) =>
    new Date(ms).toISOString(),
  );

  const found = await totalsByBucket(query, book, sql`${`{${edges.join()}}`}::timestamptz[]`);

  const measure = (groups: typeof found) => {
    const count = sum(groups.map((group) => group.count));
    const total = sum(groups.map((group) => group.total ?? 0));
    return { count, avg: query.key !== undefined && count > 0 ? roundScore(total / count) : null };
  };
  const byPlace = groupBy(found, (group) => group.place);
  return {
    bucket,
    buckets: edges.slice(1).map((end, place) => ({
      start: edges[place] as string,
      end,
      ...measure(byPlace.get(place) ?? []),
    })),
    total: measure(found),
  };
}
