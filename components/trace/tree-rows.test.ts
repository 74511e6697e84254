import { expect, it } from "vitest";
import { barOf, timelineOf, toRows, visibleRows } from "./tree-rows";

/** "b<a" is a run b whose parent is a. */
const runs = (text) =>
  text.split(" ").map((pair) => ({ id: pair.split("<")[0], parentId: pair.split("<")[1] ?? null }));
const outline = (rows) => rows.map((row) => "-".repeat(row.depth) + row.run.id).join(" ");

it.each([
  ["children under their parents", "c<b a b<a d<a", "a -b --c -d"],
  ["a run whose parent is missing", "a b<gone c<b", "a b -c"],
  ["a run that is its own parent", "a<a b<a", "a -b"],
  ["a cycle, with what hangs from it", "tail<b a<b b<a root", "root b -tail -a"],
])("places %s", (_, text, expected) => {
  expect(outline(toRows(runs(text)))).toBe(expected);
});

it("hides the descendants of a collapsed run", () => {
  const rows = toRows(runs("a b<a c<b d<c e<a"));
  expect(outline(visibleRows(rows, new Set(["b"])))).toBe("a -b -e");
  expect(outline(visibleRows(rows, new Set(["a"])))).toBe("a");
});

it("takes a chain of 50,000 runs", () => {
  const rows = toRows(
    Array.from({ length: 50_000 }, (_, n) => ({ id: `${n}`, parentId: `${n - 1}` })),
  );
  expect([rows[0].end, rows.at(-1).depth]).toEqual([50_000, 49_999]);
});

it("keeps bars on the timeline, also for unfinished runs and ones that end before they start", () => {
  const at = (second) => (second === null ? null : `2026-01-01T00:00:0${second}.000000Z`);
  const timed = [
    [0, 4],
    [1, 2],
    [2, null],
    [3, 2],
  ].map(([start, end]) => ({ startTime: at(start), endTime: at(end) }));
  expect(timed.map((run) => Object.values(barOf(run, timelineOf(timed))))).toEqual([
    [0, 1],
    [0.25, 0.25],
    [0.5, 0.5],
    [0.75, 0],
  ]);
});
