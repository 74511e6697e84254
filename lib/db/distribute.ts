import type pg from "pg";
import { StartupError } from "@/lib/server/startup-error";
import { lockSchema } from "./migrate";
import { inSession } from "./session";

/** The tables that grow with traffic, `runs` first: those with a run's id in their primary key. */
const BY_RUN = `
  SELECT indrelid::regclass::text AS name, attname AS column
  FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY(indkey)
  WHERE indisprimary AND (attname = 'run_id' OR indrelid = 'runs'::regclass)
    AND indrelid NOT IN (SELECT logicalrelid FROM pg_dist_partition)
  ORDER BY attname, 1`;

/** Spreads a migrated database over its Citus workers, and returns the tables that it moved. */
export function distribute(connection: pg.ClientConfig): Promise<string[]> {
  return inSession(connection, "distribute the database", async (client) => {
    await lockSchema(client);
    await checkCluster(client);
    const { rows } = await client.query<{ name: string; column: string }>(BY_RUN);
    await client.query("BEGIN");
    for (const { name, column } of rows) {
      await client.query("SELECT create_distributed_table($1, $2, colocate_with => $3)", [
        name,
        column,
        name === "runs" ? "none" : "runs",
      ]);
    }
    await client.query("COMMIT");
    // The coordinator's own copies are never read again.
    for (const { name } of rows) {
      await client.query("SELECT truncate_local_data_after_distributing_table($1)", [name]);
    }
    return rows.map(({ name }) => name);
  });
}

export const hasCitus = async (client: pg.Client) =>
  (await client.query("SELECT FROM pg_extension WHERE extname = 'citus'")).rowCount === 1;

async function checkCluster(client: pg.Client): Promise<void> {
  if (!(await hasCitus(client))) {
    throw new StartupError("This database has no Citus. Run CREATE EXTENSION citus on every node.");
  }
  if (!(await client.query("SELECT FROM citus_get_active_worker_nodes()")).rowCount) {
    throw new StartupError("This database has no Citus workers. Add them with citus_add_node.");
  }
}
