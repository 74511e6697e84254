import { direct } from "@/lib/platform/db/client";
import { join, oneOf, raw, rows, type Sql, sql, TRUE } from "@/lib/platform/db/sql";
import { COLUMNS } from "./schema";

/** Some heads, or some other runs, as a JSON list for each column. No value is parsed on the way. */
export type Fetched = Record<keyof typeof COLUMNS, string> & { heads: boolean; count: number };

/** A longer metadata value is copied as its start and its digest, which keeps payloads out. */
export const LONGEST_VALUE = 1000;

export const shortened = (text: Sql) =>
  sql`CASE WHEN length(${text}) > ${raw(`${LONGEST_VALUE}`)}
    THEN left(${text}, ${raw(`${LONGEST_VALUE}`)}) || '… ' || md5(${text}) ELSE ${text} END`;

const withShortValues = (column: Sql) => sql`
  CASE WHEN ${column} IS NULL
      OR pg_column_size(${column}) <= ${raw(`${LONGEST_VALUE}`)} AND pg_column_compression(${column}) IS NULL
    THEN ${column}
    ELSE (SELECT jsonb_object_agg(key, ${shortened(sql`value`)}) FROM jsonb_each_text(${column})) END`;

const OWN_METADATA = withShortValues(sql`metadata`);

const DERIVED: Record<string, Sql> = {
  metadata: sql`CASE WHEN borrowed_metadata IS NULL THEN ${OWN_METADATA}
    ELSE ${withShortValues(sql`borrowed_metadata`)} || coalesce(${OWN_METADATA}, '{}') END`,
  borrowed_keys: sql`jsonb_path_query_array(borrowed_metadata, '$.keyvalue().key')`,
};

const LISTS = Object.keys(COLUMNS).map(
  (name) => sql`json_agg(${DERIVED[name] ?? raw(name)})::text AS ${raw(name)}`,
);

/** Reads those of the `runs r` that a condition finds, and that are in a project. */
export const fetchRuns = (where: Sql) =>
  rows<Fetched>(
    direct(),
    sql`SELECT r.is_head AS heads, count(*)::int AS count, ${join(LISTS)} FROM runs r
        WHERE ${where} AND (r.project_id IS NOT NULL) IS TRUE GROUP BY r.is_head`,
  );

/** The statement that puts them in the copy. */
export function insertSql(fetched: Fetched): Sql {
  const columns = Object.entries(COLUMNS).map(([name, type]) => {
    const list = fetched[name as keyof typeof COLUMNS];
    // A parameter without a type takes DuckDB four times as long.
    const read = (as: string) => sql`unnest(from_json(${list}::text, ${raw(`'["${as}"]'`)}))`;
    // These are all in UTC, and parsing by way of a time zone is slow.
    return type === "TIMESTAMPTZ"
      ? sql`make_timestamptz(epoch_us(${read("TIMESTAMP")}))`
      : read(type);
  });
  return sql`INSERT INTO ${raw(fetched.heads ? "heads" : "children")} SELECT ${join(columns)}`;
}

/** The statement that has the search index take them up, or only those of them that are listed. */
export const toIndexSql = ({ id, project_id }: Fetched, only?: string[]) => sql`
  INSERT INTO unindexed (project_id, run_id)
  FROM (SELECT unnest(from_json(${project_id}, '["UUID"]')), unnest(from_json(${id}, '["UUID"]')) AS id)
  WHERE ${only ? oneOf(sql`id`, only) : TRUE}`;

export const unindexSql = (ids: string[]) =>
  ["unindexed", "indexed"].map(
    (table) => sql`DELETE FROM ${raw(table)} WHERE ${oneOf(sql`run_id`, ids)}`,
  );
