import { statfs } from "node:fs/promises";
import { sum } from "@/lib/base/collections";
import { log } from "@/lib/base/log";
import { db } from "@/lib/platform/db/client";
import { rewrite } from "./rewrite";

const LIMITS = {
  /** A table up to this size, with its indexes, is vacuumed in a moment. */
  smallBytes: 24 * 2 ** 20,
  /** In transactions. PostgreSQL stops taking writes at about ten times this. */
  freezeAge: 200_000_000,
};

const MIN_CHANGED_ROWS = 500;
/** The share of a table that must have changed before it is analysed, or if small vacuumed. */
const STALE = { busy: 0.5, quiet: 0.1 };
/** The share of a large table that must be dead rows before it is rewritten. */
const WASTED = { busy: 0.5, quiet: 0.3 };
const SPARE_BYTES = 2 ** 30;

interface Table {
  name: string;
  bytes: number;
  /** Of those, about how many are dead rows'. */
  wasted: number;
  rows: number;
  changed: number;
  dead: number;
  deleted: number;
  /** How many times as large it is as when it was last analysed. A crash resets all other counts. */
  growth: number;
  age: number;
  mayRewrite: boolean;
}

// The statistics themselves cannot be analysed, so their changes would count for ever.
// After a crash the count of live rows starts from 0, and `reltuples` stands in for it.
// `relhastriggers` would stay true after a rewrite that was stopped.
const listTables = (freezeAge: number) => db().$queryRaw<Table[]>`
  SELECT c.oid::regclass::text AS name, bytes, greatest(c.reltuples, 0)::float8 AS rows,
    (bytes - outside) * dead / greatest(dead + pg_stat_get_live_tuples(c.oid), c.reltuples, 1)
      + outside * dead_outside / greatest(dead_outside + pg_stat_get_live_tuples(t.oid), t.reltuples, 1) AS wasted,
    (pg_stat_get_mod_since_analyze(c.oid) * (c.relname <> 'pg_statistic')::int)::float8 AS changed, dead,
    pg_stat_get_tuples_deleted(c.oid)::float8 AS deleted,
    (pg_relation_size(c.oid) / 8192.0 / (c.relpages + 100))::float8 AS growth,
    greatest(age(c.relfrozenxid), age(t.relfrozenxid)) AS age,
    c.relnamespace = 'public'::regnamespace
      AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = c.oid) AS "mayRewrite"
  FROM pg_class c LEFT JOIN pg_class t ON t.oid = c.reltoastrelid, LATERAL (
    SELECT pg_total_relation_size(c.oid)::float8 AS bytes, coalesce(pg_relation_size(t.oid), 0)::float8 AS outside,
      pg_stat_get_dead_tuples(c.oid)::float8 AS dead, coalesce(pg_stat_get_dead_tuples(t.oid), 0)::float8 AS dead_outside
    OFFSET 0) sizes
  WHERE c.relkind = 'r' AND c.relnamespace::regnamespace::text <> 'rewrite'
    AND (c.relnamespace = 'public'::regnamespace OR pg_stat_get_dead_tuples(c.oid) > ${MIN_CHANGED_ROWS}::int
      OR greatest(age(c.relfrozenxid), age(t.relfrozenxid)) > ${freezeAge}::int)`;

/** Nothing can connect to the templates, so they hold nothing that could wrap around. */
const freezeTemplates = () => db().$executeRaw`
  UPDATE pg_database SET datfrozenxid = pg_current_xact_id()::xid WHERE datname <> current_database()`;

async function hasRoomFor(dataDir: string, { name, bytes, wasted }: Table): Promise<boolean> {
  const { bavail, bsize } = await statfs(dataDir);
  const hasRoom = bavail * bsize > bytes - wasted + SPARE_BYTES;
  if (!hasRoom)
    log.warn({ table: name }, "The disk is too full to rewrite a table, so it is vacuumed");
  return hasRoom;
}

/** Keeps statistics fresh, frees the room of dead rows, and guards against wraparound, all in short steps. */
export function createVacuum(dataDir: string, { smallBytes, freezeAge } = LIMITS) {
  let earlier: Table[] = [];
  return async (stopping: AbortSignal): Promise<void> => {
    const tables = await listTables(freezeAge);
    const moved = (count: "changed" | "deleted") =>
      sum(
        tables.map((now) =>
          Math.max(0, now[count] - (earlier.find(({ name }) => name === now.name)?.[count] ?? 0)),
        ),
      );
    const pace = moved("changed") > MIN_CHANGED_ROWS ? "busy" : "quiet";
    // A rewrite would copy rows that are about to go.
    const isDeleting = moved("deleted") > 4 * MIN_CHANGED_ROWS;
    earlier = tables;

    for (const table of tables) {
      if (stopping.aborted) return;
      const { name, bytes, wasted, rows, changed, dead, growth, age } = table;
      const isAged = age > freezeAge;
      const enough = MIN_CHANGED_ROWS + STALE[pace] * rows;
      const isLarge = table.mayRewrite && bytes > smallBytes;
      const isWasteful = isLarge && !isDeleting && wasted > WASTED[pace] * bytes;
      if (isAged) await freezeTemplates();
      if (isLarge && (isAged || isWasteful) && (await hasRoomFor(dataDir, table))) {
        await rewrite(name, stopping);
        // Only a vacuum moves the database's own age on.
        if (isAged) await db().$executeRaw`VACUUM (ONLY_DATABASE_STATS)`;
      } else if (isAged || isWasteful || (!isLarge && dead > enough)) {
        await db().$executeRawUnsafe(`VACUUM (ANALYZE, FREEZE ${isAged}) ${name}`);
      } else if (changed > enough || growth > 1 + STALE[pace]) {
        await db().$executeRawUnsafe(`ANALYZE ${name}`);
      }
    }
  };
}
