import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import pg from "pg";
import { StartupError } from "@/lib/server/startup-error";

const OLDEST_POSTGRES = 15;

/** Brings the database up to date, and returns the names of the migrations that it applied. */
export async function migrate(
  connection: pg.ClientConfig,
  folder = "prisma/migrations",
): Promise<string[]> {
  const client = new pg.Client({ connectionTimeoutMillis: 10_000, ...connection });
  // A lost connection also fails the query in flight, which reports it.
  client.on("error", () => {});
  await client.connect().catch((error: NodeJS.ErrnoException) => {
    const address = `${client.host}:${client.port}`;
    throw new StartupError(
      `Cannot connect to the database at ${address}: ${error.message || error.code}`,
    );
  });
  try {
    await checkServer(client);
    // Held until this connection ends, so that processes which start together take turns.
    await client.query("SELECT pg_advisory_lock(hashtext('steelyard_migrations'))");
    const pending = await findPending(client, folder);
    for (const name of pending) {
      await apply(client, name, await readFile(join(folder, name, "migration.sql"), "utf8"));
    }
    return pending;
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new StartupError(`Cannot prepare the database: ${error.message}`);
  } finally {
    await client.end();
  }
}

async function checkServer(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ encoding: string; major: number }>(
    `SELECT current_setting('server_encoding') AS encoding,
       current_setting('server_version_num')::int / 10000 AS major`,
  );
  for (const { encoding, major } of rows) {
    if (encoding !== "UTF8") {
      throw new StartupError(
        `The database's encoding is ${encoding}. Create one with ENCODING 'UTF8'.`,
      );
    }
    if (major < OLDEST_POSTGRES) {
      throw new StartupError(`PostgreSQL ${major} is too old. Use ${OLDEST_POSTGRES} or later.`);
    }
  }
}

async function findPending(client: pg.Client, folder: string): Promise<string[]> {
  await client.query(
    `CREATE TABLE IF NOT EXISTS steelyard_migrations (
       name text PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now())`,
  );
  const { rows } = await client.query<{ name: string }>("SELECT name FROM steelyard_migrations");
  const applied = rows.map((row) => row.name);
  const known = (await readdir(folder, { withFileTypes: true }))
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
  const unknown = applied.find((name) => !known.includes(name));
  if (unknown) {
    throw new StartupError(
      `The database was written by a newer Steelyard (migration ${unknown}). Upgrade to open it.`,
    );
  }
  return known.filter((name) => !applied.includes(name));
}

async function apply(client: pg.Client, name: string, sql: string): Promise<void> {
  try {
    await client.query("BEGIN");
    await client.query(sql);
    await client.query("INSERT INTO steelyard_migrations (name) VALUES ($1)", [name]);
    await client.query("COMMIT");
  } catch (error) {
    if (!(error instanceof pg.DatabaseError)) throw error;
    throw new StartupError(`Migration ${name} failed and was rolled back: ${error.message}`);
  }
}
