import { z } from "zod";
import { db } from "@/lib/db/client";
import { and, empty, float, instant, join, raw, rows, type Sql, sql } from "@/lib/db/sql";
import { invalid } from "@/lib/errors";
import { uuidSchema } from "@/lib/ids";
import { type Instant, instantSchema } from "@/lib/time/instant";

export interface Paging {
  where: Sql;
  /** Sorts before the start time. Runs without it come last. */
  sortValue?: Sql;
  order: "asc" | "desc";
  limit: number;
  cursor?: string;
}

const positionSchema = z.tuple([
  instantSchema,
  uuidSchema,
  z.coerce.number().nullable().catch(null),
]);

function readCursor(cursor: string) {
  const [time, id, value] = Buffer.from(cursor, "base64url").toString().split(" ");
  const position = positionSchema.safeParse([time, id, value || null]).data;
  if (!position) throw invalid("cursor", "This is not a cursor that the server gave.");
  return position;
}

/**
 * One page of `runs r`, with `columns` from it and from `run_payloads p`. A cursor is the place of
 * the last row in a total order, so rows that arrive meanwhile cause no skip or repeat.
 */
export async function readPage<Row>(paging: Paging, columns: Sql) {
  const { where, sortValue, order, limit, cursor } = paging;
  const last = float(order === "asc" ? Number.POSITIVE_INFINITY : Number.NEGATIVE_INFINITY);
  const place = (value: Sql, time: Sql, id: Sql) => [
    ...(sortValue ? [sql`coalesce(${value}, ${last})`] : []),
    time,
    id,
  ];
  const sorted = (keys: Sql[]) => join(keys.map((key) => sql`${key} ${raw(order)}`));
  const own = place(sortValue ?? empty, sql`r.start_time`, sql`r.id`);

  let after: Sql | undefined;
  if (cursor) {
    const [time, id, value] = readCursor(cursor);
    const seen = place(
      value === null ? last : float(value),
      sql`${time}::timestamptz`,
      sql`${id}::uuid`,
    );
    after = sql`(${join(own)}) ${raw(order === "asc" ? ">" : "<")} (${join(seen)})`;
  }

  // The inner query touches only what an index holds; the rest is fetched for one page.
  const found = await rows<Row & { place: [Instant, string, number | null] }>(
    db(),
    sql`SELECT ${columns}, json_build_array(${instant("r.start_time")}, r.id, page.value) AS place
        FROM (SELECT r.id, ${sortValue ?? sql`NULL::float8`} AS value FROM runs r
              WHERE ${and([where, after])} ORDER BY ${sorted(own)} LIMIT ${limit + 1}) page
          JOIN runs r ON r.id = page.id
          LEFT JOIN run_payloads p ON p.run_id = page.id
        ORDER BY ${sorted(place(sql`page.value`, sql`r.start_time`, sql`r.id`))}`,
  );
  const end = found.length > limit ? found[limit - 1]?.place : undefined;
  return {
    rows: found.slice(0, limit).map(({ place: _, ...row }) => row as Row),
    next: end ? Buffer.from(end.join(" ")).toString("base64url") : null,
  };
}
