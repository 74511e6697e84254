import type pg from "pg";
import { queryOnce } from "./postgres";

export const citusWorkers = process.env.STEELYARD_TEST_CITUS_WORKERS?.split(",") ?? [];

/** Shards `runs`, and beside it each table that has a run's id in its primary key. */
export async function distribute(connection: pg.ClientConfig) {
  await queryOnce(connection, "SELECT create_distributed_table('runs', 'id')");
  await queryOnce(
    connection,
    `SELECT create_distributed_table(indrelid::regclass, 'run_id', colocate_with => 'runs')
     FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY(indkey)
     WHERE indisprimary AND attname = 'run_id'`,
  );
}
