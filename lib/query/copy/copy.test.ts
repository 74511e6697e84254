import { randomUUID } from "node:crypto";
import { open, rm, truncate, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { whileWanted } from "@/lib/base/abandon";
import { sum } from "@/lib/base/collections";
import { readSeries } from "@/lib/features/charts/series";
import { db, transaction } from "@/lib/platform/db/client";
import { sql } from "@/lib/platform/db/sql";
import { parseFilter } from "@/lib/query/filters/parse";
import { deleteTraces } from "@/lib/query/runs/delete";
import { updateRuns } from "@/lib/query/runs/update";
import { indexRuns } from "@/lib/query/search/index-runs";
import {
  addComposite,
  addRuns,
  at,
  feedbackOn,
  newProject,
  runsOf,
  runWrite,
  scoreOf,
  write,
} from "@/lib/testing/data";
import { postgresUrl, useDatabase } from "@/lib/testing/database";
import { times } from "@/lib/testing/noise";
import { trimChanges } from "./changes";
import { Copy } from "./copy";
import { catchUp, copyRows, currentCopy, setCopy } from "./read";

useDatabase();

/** Stops the copy as a process would, does something meanwhile, and starts it again. */
async function restart(meanwhile = async (_folder) => {}) {
  const { folder } = currentCopy();
  await currentCopy().close();
  await meanwhile(folder);
  setCopy(await Copy.open(dirname(folder)));
}

const fileIn = (folder) => join(folder, "runs.duckdb");

const HARMS = {
  none: async () => {},
  deleted: (folder) => rm(folder, { recursive: true }),
  "cut short": (folder) => truncate(fileIn(folder), 5000),
  overwritten: (folder) => writeFile(fileIn(folder), "x".repeat(1e6)),
  async "damaged inside"(folder) {
    const file = await open(fileIn(folder), "r+");
    const { size } = await file.stat();
    for (let place = size - 1000; place > 20_000; place -= 262_144) await file.write("harm", place);
    await file.close();
  },
};

const totalOf = async (project, query) =>
  (await readSeries({ projectId: project.id, scope: "traces", timezone: "UTC", ...query })).total;

const time = fc.nat(24).map((n) => at(n * 450));
const kind = (name, fields = {}) =>
  fc.record({ kind: fc.constant(name), target: fc.nat(7), ...fields });
const step = fc.oneof(
  { weight: 3, arbitrary: kind("move", { time, word: fc.constantFrom("ebb", "flood") }) },
  { weight: 4, arbitrary: kind("score", { key: fc.constantFrom("a", "b"), score: fc.nat(9) }) },
  { weight: 2, arbitrary: kind("child", { time }) },
  { weight: 4, arbitrary: kind("read", { scope: fc.constantFrom("traces", "runs"), time }) },
  kind("delete", { target: fc.nat(1) }),
  kind("index"),
  kind("restart", { harm: fc.constantFrom(...Object.keys(HARMS)) }),
);

test("the copy answers as the record does, whatever was written and whatever befell it", async () => {
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 40, maxLength: 50 }),
    async (steps) => {
      const project = await newProject();
      await addComposite(project, "q", { a: 1, b: { weight: 2, min: -1, max: 3 } });
      const ids = await addRuns(project, Array(8).fill({ scores: { a: 0.5 } }));
      for (const { kind, target, time, word, key, score, scope, harm } of steps) {
        const id = ids[target];
        if (kind === "move")
          await write({
            runs: [runWrite("patch", id, project, { startTime: time, outputs: word })],
          });
        if (kind === "child")
          await write({
            runs: [runWrite("post", randomUUID(), project, { startTime: time, parentId: id })],
          });
        if (kind === "score") await write({ feedback: [feedbackOn(id, key, score / 7)] });
        if (kind === "delete") await deleteTraces(project.id, [id]);
        if (kind === "index") await indexRuns(undefined, 1);
        if (kind === "restart") await restart(HARMS[harm]);
        if (kind !== "read") continue;
        // A plain list comes from the database alone.
        const runs = await runsOf(project, { scope, from: time });
        const scores = runs.flatMap((run) => scoreOf(run, "q") ?? []);
        const read = (query) => totalOf(project, { scope, from: time, to: at(99_999), ...query });
        expect(await read({ key: "q" })).toEqual({
          count: scores.length,
          avg: scores.length > 0 ? expect.closeTo(sum(scores) / scores.length, 8) : null,
        });
        expect((await read()).count).toBe(runs.length);
        const ebbing = runs.filter((run) => run.outputPreview === "ebb");
        expect((await read({ filter: parseFilter('search("EBB")') })).count).toBe(ebbing.length);
      }
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 6 });
}, 180_000);

test("a restart takes up where the copy stood, and one that was away too long starts afresh", async () => {
  const project = await newProject();
  await addRuns(project, [{}]);
  await catchUp();
  await restart(() => addRuns(project, [{}]));
  expect(currentCopy().progress).toBeUndefined();
  expect((await totalOf(project)).count).toBe(2);

  await restart(async () => {
    for (const _ of times(3, Number)) await addRuns(project, [{}]);
    await db().$executeRaw`UPDATE run_changes SET logged_at = now() - interval '2 days'`;
    await trimChanges();
    expect(await db().runChange.count()).toBe(1);
  });
  expect((await totalOf(project)).count).toBe(5);
});

test("a copy that is ahead of its database, as after a restore, is not believed", async () => {
  const project = await newProject();
  const [, lost] = await addRuns(project, [{}, {}]);
  await catchUp();
  await db().run.delete({ where: { id: lost } });
  await db().$executeRaw`UPDATE run_changes SET logged_at = logged_at + interval '1 second'`;
  expect((await totalOf(project)).count).toBe(1);
});

test("a write that is rolled back holds the copy's position only until that is certain", async () => {
  const project = await newProject();
  const [id] = await addRuns(project, [{}]);
  const failing = transaction(async (tx) => {
    await updateRuns(tx, { name: "text" }, [{ id, name: "never" }]);
    throw new Error("Rolled back");
  });
  await expect(failing).rejects.toThrow("Rolled back");
  await addRuns(project, [{}]);
  expect((await totalOf(project)).count).toBe(2);
  const newest = Number((await db().runChange.aggregate({ _max: { id: true } }))._max.id);
  expect(currentCopy().position.id).toBe(newest - 2);
  await currentCopy().settleGaps(0);
  await catchUp();
  expect(currentCopy().position.id).toBe(newest);
});

test.runIf(postgresUrl)(
  "writes that commit out of order all arrive, across a restart too",
  async () => {
    const project = await newProject();
    const ids = await addRuns(
      project,
      times(3, () => ({ name: "old" })),
    );
    const renamed = async () =>
      (await totalOf(project, { filter: parseFilter('eq(name, "new")') })).count;
    const held = [];
    for (const id of ids) {
      await new Promise((hasWritten) => {
        const done = transaction(async (tx) => {
          await updateRuns(tx, { name: "text" }, [{ id, name: "new" }]);
          await new Promise((commit) => hasWritten(held.push(() => [commit(), done][1])));
        });
      });
    }
    await held[2]();
    expect(await renamed()).toBe(1);
    // Settling must wait for the writes that are still open.
    const settling = currentCopy().settleGaps(0);
    await held[1]();
    expect(await renamed()).toBe(2);
    await restart();
    expect(await renamed()).toBe(2);
    await held[0]();
    await settling;
    expect(await renamed()).toBe(3);
  },
);

test("no read is answered from a copy that is half built", async () => {
  const project = await newProject();
  await addRuns(project, [{}]);
  await restart(HARMS.deleted);
  expect(await currentCopy().rows({ text: "FROM heads", values: [] })).toBeUndefined();
  expect((await totalOf(project)).count).toBe(1);
});

test("a long metadata value is left out of the copy, and filters still find it", async () => {
  const project = await newProject();
  const long = (end) => "x".repeat(100_000) + end;
  await addRuns(
    project,
    ["a", "b", "a"].map((end) => ({ metadata: { m: long(end), n: long(end).slice(-1500) } })),
  );
  const count = async (filter) => (await totalOf(project, { filter: parseFilter(filter) })).count;
  expect(await count('and(eq(metadata_key, "m"), like(metadata_value, "%xa"))')).toBe(2);
  expect(await count('not(like(metadata_value, "%xa"))')).toBe(1);
  expect(await count(`eq(metadata_value, "${long("b").slice(-1500)}")`)).toBe(1);
  const [{ longest }] = await currentCopy().rows({
    text: "SELECT max(length(metadata['m'])) AS longest FROM heads",
    values: [],
  });
  expect(longest).toBeLessThan(1100);
});

test("the copy reads no file, and installs nothing", async () => {
  await catchUp();
  for (const text of [
    "FROM read_text('package.json')",
    "INSTALL httpfs",
    "SET enable_external_access = true",
  ]) {
    await expect(currentCopy().rows({ text, values: [] })).rejects.toThrow(/disabled|locked/);
  }
});

test("a read stops when its caller hangs up", async () => {
  await catchUp();
  const caller = new AbortController();
  const endless = sql`SELECT sum(hash(range)) FROM range(1000000000000000)`;
  const reading = whileWanted(new Request("http://localhost", caller), () => copyRows(endless));
  setTimeout(() => caller.abort(), 300);
  await expect(reading).rejects.toMatchObject({ status: 499 });
});

test("each request sees the writes that came before it, and one that writes sees its own", async () => {
  const project = await newProject();
  const asking = (method, work) => whileWanted(new Request("http://localhost", { method }), work);
  const count = async () => (await totalOf(project)).count;
  for (const expected of [1, 2]) {
    await addRuns(project, [{}]);
    expect(await asking("GET", count)).toBe(expected);
  }
  await asking("POST", async () => {
    expect(await count()).toBe(2);
    await addRuns(project, [{}]);
    expect(await count()).toBe(3);
  });
});
