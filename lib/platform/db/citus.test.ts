import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { addComposite, addRuns, newProject, scoresOf } from "@/lib/testing/data";
import { createDatabase, queryOnce } from "@/lib/testing/database";
import { citusWorkers } from "@/lib/testing/postgres";
import { distribute } from "./citus";
import { connect, disconnect } from "./client";
import { migrate } from "./migrate";

async function migrated() {
  const { connection, drop } = await createDatabase();
  onTestFinished(() => disconnect().then(drop));
  await migrate(connection);
  return connection;
}

test.skipIf(citusWorkers.length > 0)("says what a database without Citus lacks", async () => {
  await expect(distribute(await migrated())).rejects.toThrow("CREATE EXTENSION citus");
});

test.runIf(citusWorkers.length > 0)("spreads a database that is in use, once", async () => {
  const connection = await migrated();
  connect(connection);
  const project = await newProject();
  const runs = Array.from({ length: 200 }, (_, n) => ({ scores: { a: n / 200, b: 1 } }));
  await addRuns(project, runs);
  await addComposite(project, "q", { a: 3, b: 1 });
  const before = await scoresOf(project, "q");

  expect((await distribute(connection)).tables).toEqual([
    "runs",
    "attachments",
    "evaluated_runs",
    "evaluations",
    "feedback",
    "feedback_tokens",
    "imported",
    "payloads",
    "review_items",
    "reviews",
    "run_changes",
  ]);
  expect((await distribute(connection)).tables).toEqual([]);
  expect(await scoresOf(project, "q")).toEqual(before);
  const holders = await queryOnce(
    connection,
    `SELECT DISTINCT nodeport FROM run_command_on_shards('runs', 'SELECT count(*) FROM %s') counts
       JOIN citus_shards USING (shardid) WHERE result::int > 0`,
  );
  expect(holders).toHaveLength(citusWorkers.length);

  await addRuns(project, [{ id: randomUUID() }]);
  expect(await scoresOf(project, "q")).toHaveLength(201);
});
