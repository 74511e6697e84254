import { randomUUID } from "node:crypto";
import pg from "pg";

export const postgresUrl = process.env.STEELYARD_TEST_DATABASE_URL;
export const citusWorkers = process.env.STEELYARD_TEST_CITUS_WORKERS?.split(",") ?? [];

/** Several servers make a Citus cluster, whose coordinator is the first. */
export async function createOnServers(servers: string[], encoding = "UTF8") {
  const name = `steelyard_test_${randomUUID().replaceAll("-", "")}`;
  const onEach = (urls: (string | URL)[], sql: string) =>
    Promise.all(urls.map((url) => queryOnce({ connectionString: String(url) }, sql)));
  await onEach(servers, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING '${encoding}'`);
  const nodes = servers.map((server) => Object.assign(new URL(server), { pathname: name }));
  const connection = { connectionString: nodes[0]?.href };
  if (nodes.length > 1) {
    await onEach(nodes, "CREATE EXTENSION citus");
    for (const [index, { hostname, port }] of nodes.entries()) {
      const add = index === 0 ? "citus_set_coordinator_host" : "citus_add_node";
      await queryOnce(connection, `SELECT ${add}('${hostname}', ${port})`);
    }
  }
  return {
    connection,
    drop: async () => void (await onEach(servers, `DROP DATABASE ${name} WITH (FORCE)`)),
  };
}

/** Runs `sql` on a connection of its own. */
export async function queryOnce(connection: pg.ClientConfig, sql: string) {
  const client = new pg.Client(connection);
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}
