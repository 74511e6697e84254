import { randomBytes } from "node:crypto";
import { tmpdir } from "node:os";
import { describe, expect, test } from "vitest";
import { db } from "@/lib/platform/db/client";
import { deleteTraces } from "@/lib/query/runs/delete";
import { getRunDetail } from "@/lib/query/runs/detail";
import { addRuns, feedbackOn, newProject, runsOf, scoreOf, write } from "@/lib/testing/data";
import { postgresUrl, useDatabase } from "@/lib/testing/database";
import { times } from "@/lib/testing/noise";
import { rewrite } from "./rewrite";
import { createVacuum } from "./vacuum";

describe.skipIf(postgresUrl)("upkeep of the embedded database", () => {
  useDatabase();
  const { signal } = new AbortController();

  /** Twice, since the first look finds the database busy. */
  async function vacuum(limits = {}) {
    const run = createVacuum(tmpdir(), { smallBytes: 2 ** 20, freezeAge: 1e8, ...limits });
    await db().$executeRaw`SELECT pg_stat_force_next_flush()`;
    await run(signal);
    await run(signal);
  }
  const one = async (query) => Object.values((await query)[0])[0];
  const shape = () => db().$queryRaw`
    SELECT indexdef AS text FROM pg_indexes WHERE schemaname IN ('public', 'rewrite')
    UNION ALL SELECT concat_ws(' ', attrelid::regclass, attname, attstorage, attnotnull, reloptions)
      FROM pg_attribute JOIN pg_class c ON c.oid = attrelid
      WHERE relkind = 'r' AND relnamespace = 'public'::regnamespace AND attnum > 0
    UNION ALL SELECT tgname FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1`;

  test("gives the room of deleted traces back, and keeps the rest as it was", async () => {
    const project = await newProject();
    const run = (n) => ({ inputs: randomBytes(n % 50 ? 3000 : 60_000).toString("base64") });
    const ids = await addRuns(project, times(3000, run));
    const size = () => one(db().$queryRaw`SELECT pg_total_relation_size('payloads')::float8`);
    const [full, before, kept] = [await size(), await shape(), await getRunDetail(ids[50])];
    await vacuum();
    expect(
      await one(db().$queryRaw`SELECT reltuples::int FROM pg_class WHERE relname = 'runs'`),
    ).toBe(3000);

    await deleteTraces(project.id, ids.slice(300));
    await vacuum();
    expect(await size()).toBeLessThan(full / 5);
    expect(await shape()).toEqual(before);
    expect(await runsOf(project)).toHaveLength(300);
    expect(await getRunDetail(ids[50])).toEqual(kept);
  });

  test("rewrites a table again after a rewrite that was stopped", async () => {
    const project = await newProject();
    const run = () => ({ inputs: randomBytes(3000).toString("base64") });
    await deleteTraces(project.id, await addRuns(project, times(1000, run)));
    await rewrite("payloads", AbortSignal.abort());
    const identity = () => one(db().$queryRaw`SELECT 'payloads'::regclass::oid::int`);
    const before = await identity();
    await vacuum();
    expect(await identity()).not.toBe(before);
  });

  test("does not take a table for wasteful when a crash has reset its counts", async () => {
    const run = () => ({ inputs: randomBytes(1000).toString("base64") });
    const ids = await addRuns(await newProject(), times(2000, run));
    await vacuum();
    await db().$executeRaw`SELECT pg_stat_reset()`;
    await db().payload.updateMany({
      where: { runId: { in: ids.slice(0, 20) } },
      data: { unposted: false },
    });
    const identity = () => one(db().$queryRaw`SELECT 'payloads'::regclass::oid::int`);
    const before = await identity();
    await vacuum();
    expect(await identity()).toBe(before);
  });

  test.each(["runs", "feedback", "run_changes"])(
    "loses no write while it rewrites %s",
    async (table) => {
      const project = await newProject();
      const ids = await addRuns(
        project,
        times(900, () => ({ scores: { a: 0 } })),
      );
      let isDone = false;
      const rewriting = rewrite(table, signal).finally(() => (isDone = true));
      let rounds = 0;
      for (; !isDone; rounds++) {
        await write({ feedback: [feedbackOn(ids[rounds * 3], "a", 1)] });
        await deleteTraces(project.id, [ids.at(-1 - rounds * 3)]);
        await addRuns(project, [{ scores: { a: 2 } }]);
      }
      await rewriting;
      expect(rounds).toBeGreaterThan(0);
      const scores = (await runsOf(project, { sort: "latency" })).map((run) => scoreOf(run, "a"));
      const count = (value) => scores.filter((score) => score === value).length;
      expect([0, 0.5, 2].map(count)).toEqual([900 - 2 * rounds, rounds, rounds]);
      const runIds = (await runsOf(project)).map((run) => run.id);
      expect(await db().feedback.count({ where: { runId: { in: runIds } } })).toBe(900 + rounds);
    },
  );

  test("leaves nothing behind when it is stopped", async () => {
    const before = await shape();
    await rewrite("runs", AbortSignal.abort());
    expect(await shape()).toEqual(before);
  });

  test("vacuums the system's own tables", async () => {
    const dead = () =>
      one(db().$queryRaw`SELECT pg_stat_get_dead_tuples('pg_attribute'::regclass)::int`);
    await db().$executeRaw`DO $$ BEGIN FOR n IN 1..400 LOOP
      CREATE TEMP TABLE scratch (a int); DROP TABLE scratch; END LOOP; END $$`;
    await db().$executeRaw`SELECT pg_stat_force_next_flush()`;
    expect(await dead()).toBeGreaterThan(2000);
    await vacuum();
    expect(await dead()).toBeLessThan(500);
  });

  test("keeps every database clear of transaction id wraparound", async () => {
    const oldest = () => one(db().$queryRaw`SELECT max(age(datfrozenxid)) FROM pg_database`);
    for (let count = 0; count < 1000; count++) await db().$executeRaw`SELECT pg_current_xact_id()`;
    expect(await oldest()).toBeGreaterThan(1000);
    await vacuum({ freezeAge: 700 });
    expect(await oldest()).toBeLessThan(700);
  });
});
