import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createDatabase, postgresUrl, queryOnce } from "@/lib/testing/database";
import { knownMigrations, migrate } from "./migrate";

async function emptyDatabase(encoding?: string) {
  const { connection, drop } = await createDatabase(encoding);
  onTestFinished(drop);
  return connection;
}

async function folderOf(migrations: Record<string, string>) {
  const folder = await mkdtemp(join(tmpdir(), "steelyard-migrations-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const [name, sql] of Object.entries(migrations)) {
    await mkdir(join(folder, name));
    await writeFile(join(folder, name, "migration.sql"), sql);
  }
  return folder;
}

const first = { "0001_a": "CREATE TABLE a (id int)" };

test("applies each migration once and in order, and refuses a newer database", async () => {
  const connection = await emptyDatabase();
  const folder = await folderOf({ "0002_b": "ALTER TABLE a ADD b int", ...first });
  const applied = await Promise.all([1, 2, 3].map(() => migrate(connection, { folder })));
  expect(applied.flat()).toEqual(["0001_a", "0002_b"]);
  await expect(migrate(connection, { folder: await folderOf(first) })).rejects.toThrow(
    "written by a newer Steelyard (migration 0002_b)",
  );
});

test("a failed migration leaves nothing behind", async () => {
  const connection = await emptyDatabase();
  const broken = await folderOf({ ...first, "0002_b": "CREATE TABLE b (id int); SELECT 1 / 0" });
  await expect(migrate(connection, { folder: broken })).rejects.toThrow(
    "0002_b failed and was rolled back",
  );
  expect(await queryOnce(connection, "SELECT to_regclass('b') AS b")).toEqual([{ b: null }]);
  const mended = await folderOf({ ...first, "0002_b": "CREATE TABLE b (id int)" });
  expect(await migrate(connection, { folder: mended })).toEqual(["0002_b"]);
});

test.runIf(postgresUrl)("refuses a database that is not UTF-8", async () => {
  await expect(migrate(await emptyDatabase("SQL_ASCII"))).rejects.toThrow("encoding is SQL_ASCII");
});

async function databaseBefore(migration: string) {
  const [connection, earlier] = [await emptyDatabase(), await folderOf({})];
  for (const name of (await knownMigrations()).filter((name) => name < migration)) {
    await cp(join("prisma/migrations", name), join(earlier, name), { recursive: true });
  }
  await migrate(connection, { folder: earlier });
  return connection;
}

test("stored runs learn whether their own tokens count", async () => {
  const connection = await databaseBefore("0011");
  await queryOnce(
    connection,
    `INSERT INTO runs (id, trace_id, parent_id, name, own_tokens, input_tokens, output_tokens, total_tokens)
     SELECT md5(name)::uuid, md5('wrapper')::uuid, md5(parent)::uuid, name, '{1,2,3}', 1, 2, 3
     FROM (VALUES ('wrapper', NULL), ('call', 'wrapper')) given(name, parent)`,
  );
  await migrate(connection);
  const adding = await queryOnce(connection, "SELECT name FROM runs WHERE adds_tokens");
  expect(adding).toEqual([{ name: "call" }]);
});

test("stored evaluators get the later settings, and their present version", async () => {
  const connection = await databaseBefore("0012");
  await queryOnce(
    connection,
    `WITH project AS (INSERT INTO projects (id, name) VALUES (md5('p')::uuid, 'p') RETURNING id)
     INSERT INTO evaluators (id, project_id, name, scope, filter, sampling_rate, paused, method, version)
     SELECT md5(type)::uuid, id, type, 'traces', '', 1, false, jsonb_build_object('type', type), 1
     FROM project, unnest('{code,judge}'::text[]) type`,
  );
  await migrate(connection);
  const methods = [
    { method: { type: "code", language: "javascript" } },
    { method: { type: "judge", temperature: 0, maxTokens: 4096, examples: [] } },
  ];
  for (const table of ["evaluators", "evaluator_versions"]) {
    const stored = `SELECT method FROM ${table} WHERE version = 1 ORDER BY method ->> 'type'`;
    expect(await queryOnce(connection, stored)).toEqual(methods);
  }
});

test("stored feedback learns its evaluator, and its run the labels and sources", async () => {
  const connection = await databaseBefore("0021");
  const evaluator = "019c0000-0000-7000-8000-000000000001";
  const metadata = JSON.stringify({ evaluator_id: evaluator, evaluator_version: 12 });
  await queryOnce(
    connection,
    `INSERT INTO projects (id, name) VALUES (md5('p')::uuid, 'p');
     INSERT INTO score_keys (project_id, key, slot) VALUES (md5('p')::uuid, 'a', 1), (md5('p')::uuid, 'b', 12);
     INSERT INTO runs (id, trace_id, project_id) VALUES (md5('r')::uuid, md5('r')::uuid, md5('p')::uuid);
     INSERT INTO feedback (run_id, id, created_at, key, source, value, source_metadata)
     SELECT md5('r')::uuid, gen_random_uuid(), now(), * FROM (VALUES
       ('a', 'api', '"${"\\u597d\\ud83d\\ude00"}"', '${metadata}'),
       ('a', 'api', '"${"\\u0000\\ud800\\\\u0000\\udc00"}"', NULL),
       ('a', 'api', '"' || repeat('long', 500) || '"', NULL),
       ('b', 'api', NULL, NULL),
       ('b', 'model', 'true', '${metadata}')) given`,
  );
  await migrate(connection);
  const [{ labels, sources }] = await queryOnce(connection, "SELECT labels, sources FROM runs");
  expect(labels.sort()).toEqual(["001好😀", "001\uFFFD\uFFFD\\u0000\uFFFD", "012true"]);
  expect(sources.sort()).toEqual(["012api", "012model"]);
  const attributed =
    "SELECT key, evaluator_id, evaluator_version FROM feedback WHERE evaluator_id IS NOT NULL";
  expect(await queryOnce(connection, attributed)).toEqual([
    { key: "b", evaluator_id: evaluator, evaluator_version: 12 },
  ]);
});

test("each stored alert keeps its address, as a destination of its own project", async () => {
  const connection = await databaseBefore("0031");
  await queryOnce(
    connection,
    `WITH p AS (INSERT INTO projects (id, name) VALUES (md5('p')::uuid, 'p') RETURNING id)
     INSERT INTO alerts (id, project_id, name, rule, pins, channel, host, sealed_url, next_check_at)
     SELECT md5(url)::uuid, p.id, url, '{}', '[]', 'slack', 'h', url, now() FROM p, unnest('{a,b}'::text[]) url`,
  );
  await migrate(connection);
  const moved = `SELECT d.name FROM alerts a JOIN alert_destinations d ON d.id = a.destination_id
    WHERE d.sealed_url = a.name AND d.project_ids = ARRAY[a.project_id] ORDER BY 1`;
  expect(await queryOnce(connection, moved)).toEqual([{ name: "Slack" }, { name: "Slack 2" }]);
});
