import { expect, test } from "vitest";
import { linkTraces } from "./link-traces";

/** Each run is `[id, parent, type, tokens]`. Returns the totals by id. */
function totals(...runs) {
  const nodes = runs.map(([id, parent_id, run_type, tokens]) => ({
    id,
    parent_id,
    run_type,
    project_id: "p",
    trace_id: runs[0][0],
    start_time: null,
    own_tokens: tokens ? [tokens, 0, tokens] : null,
  }));
  return Object.fromEntries(
    linkTraces(nodes).map(([node, links]) => [node.id, links.total_tokens]),
  );
}

test("usage that a chain or parser passes on is counted once", () => {
  expect(
    totals(
      ["root", null, "chain", 10],
      ["model", "root", "llm", 10],
      ["parser", "root", "parser", 10],
    ),
  ).toEqual({
    root: 10,
    model: 10,
    parser: null,
  });
});

test("a model call wrapped in another is counted once", () => {
  expect(totals(["outer", null, "llm", 10], ["inner", "outer", "llm", 10]).outer).toBe(10);
});

test("a model call made by a model's tool is counted as well", () => {
  expect(
    totals(["model", null, "llm", 10], ["tool", "model", "tool"], ["inner", "tool", "llm", 5])
      .model,
  ).toBe(15);
});

test("other runs count where no model call reports usage", () => {
  expect(
    totals(["root", null, "chain"], ["a", "root", "chain", 3], ["b", "root", "chain", 4]).root,
  ).toBe(7);
});

test("a very deep trace adds up", () => {
  const chain = Array.from({ length: 20_000 }, (_, n) => [`${n}`, n ? `${n - 1}` : null, "chain"]);
  expect(totals(...chain, ["leaf", "19999", "llm", 2])[0]).toBe(2);
});
