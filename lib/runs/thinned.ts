import { type Sql, sql } from "@/lib/db/sql";

const HASHES = 2 ** 20;

/**
 * A condition on `runs r` that keeps about `size` of the `count` runs that pass `where`, spread
 * evenly, and the same ones each time. The inner query touches only what an index holds.
 */
export function thinned(where: Sql, count: number, size: number): Sql {
  if (count <= size) return where;
  const kept = Math.ceil((HASHES * size) / count);
  return sql`r.id = ANY(ARRAY(SELECT r.id FROM runs r
    WHERE ${where} AND (uuid_hash(r.id) & ${HASHES - 1}::int) < ${kept}::int))`;
}
