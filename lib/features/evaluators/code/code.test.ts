import { describe, expect, it } from "vitest";
import { answerIn } from "@/lib/base/messages/exchange";
import { OUT_OF_MEMORY, OUT_OF_STACK, OUT_OF_TIME } from "@/lib/platform/sandbox/protocol";
import { returning } from "@/lib/testing/evaluators";
import { checkCode, runCode } from "./code";
import { CODE_TEMPLATES } from "./templates";

const run = (code, ...runs) =>
  runCode(
    { code: code },
    runs.map((one) => ({ json: JSON.stringify(one) })),
  );
const valuesOf = (outcomes) => outcomes.map(({ scores, reason }) => scores?.[0].score ?? reason);

describe("code that misbehaves fails only its own evaluation", () => {
  it.each([
    ["an endless loop", "for (;;);", OUT_OF_TIME],
    ["a loop that catches everything", "for (;;) try { for (;;); } catch {}", OUT_OF_TIME],
    ["endless promises", "return (async () => { for (;;) await 0; })();", /limit|memory/],
    ["backtracking", `/(a+)+$/.test("a".repeat(60) + "b");`, OUT_OF_TIME],
    [
      "one endless built-in call",
      "Array.prototype.indexOf.call({ length: 2 ** 52 }, 1);",
      OUT_OF_TIME,
    ],
    ["recursion", "(function down() { down(); })();", OUT_OF_STACK],
    ["deep data", `JSON.parse("[".repeat(1e6));`, OUT_OF_STACK],
    ["one huge allocation", "new Uint8Array(1e9);", OUT_OF_MEMORY],
    ["many allocations", "const all = []; for (;;) all.push(new Uint8Array(1e6));", OUT_OF_MEMORY],
    ["a huge result", `return { ["k".repeat(1e6)]: 1 };`, /longer than/],
    ["too many keys", "return { ...Array(51).fill(1) };", /at most 50 keys/],
    ["a promise that never settles", "return new Promise(() => {});", /never settled/],
    ["a mistake", "\nrun.a.b;", /^TypeError: .* \(line 2\)$/],
    ["throwing null", "throw null;", /has no message/],
    ["throwing empty text", 'throw "";', /has no message/],
    ["throwing an object", "throw { code: 7 };", '{"code":7}'],
    ["a message with NUL", String.raw`throw "a\0b";`, "a\uFFFDb"],
    ["no result", "return;", /must return an object/],
    ["NaN", "return { a: NaN };", /“a” is NaN/],
    ["a score out of bounds", "return { a: 1e200 };", /Keep it within/],
    ["text for a score", `return { a: "1" };`, /“a” is a string/],
    ["a number for a label", "return { a: { label: 1 } };", /“a” label: Expected text/],
    ["text beside a label", `return { a: { score: "1" } };`, /“a” score: Expected a finite/],
    ["a stray member", "return { a: { scor: 1 } };", /Give only score, label and comment/],
    ["a list for a score", "return { a: [1] };", /“a” is an object/],
    ["a key with NUL", String.raw`return { "a\0": 1 };`, /NUL/],
    ["a spoilt result", `Array.prototype.toJSON = () => 5; return { a: 1 };`, /could not be read/],
  ])("%s", async (_, body, reason) => {
    const code = `function perform_eval(run) { if (run.bad) { ${body} } return { ok: true }; }`;
    const [before, bad, after] = await run(code, {}, { bad: true }, {});
    expect(bad).toMatchObject({ state: "failed", reason: expect.stringMatching(reason) });
    expect(bad.scores).toBeUndefined();
    expect(valuesOf([before, after])).toEqual([1, 1]);
  });
});

it("leaves nothing for the next evaluation to find", async () => {
  const code = `let calls = 0;
    function perform_eval() {
      const seen = calls++ + (globalThis.mark ?? 0) + ([].mark ?? 0) + (Math.mark ?? 0);
      globalThis.mark = Object.prototype.mark = Math.mark = 1;
      return { seen };
    }`;
  expect(valuesOf(await run(code, {}, {}, {}))).toEqual([0, 0, 0]);
});

it("has nothing of the host", async () => {
  const names = ["process", "require", "fetch", "XMLHttpRequest", "setTimeout", "std", "os"];
  const code = returning(`{ found: run.names.filter((name) => name in globalThis).length }`);
  expect(valuesOf(await run(code, { names }))).toEqual([0]);
});

it("keeps 0 and false, drops null, takes any key, and bounds what is printed", async () => {
  const code = `async function perform_eval() {
    for (let line = 0; line < 1e4; line++) console.log("seen", { line });
    return { zero: 0, no: false, absent: null, ["__proto__"]: 0.5, '语气 "x".y': true };
  }`;
  const [{ scores, notes }] = await run(code, {});
  expect(scores.map(({ key, score }) => [key, score])).toEqual([
    ["zero", 0],
    ["no", 0],
    ["__proto__", 0.5],
    ['语气 "x".y', 1],
  ]);
  expect(notes).toMatch(/^seen \{"line":0\}\n/);
  expect(notes.length).toBeLessThanOrEqual(2000);
});

it("is not failed by what it prints", async () => {
  const code = `function perform_eval(run) { run.self = run; console.log(run, { n: 1n }, null); return { a: 1 }; }`;
  expect(await run(code, {})).toMatchObject([{ state: "scored", notes: "[object] [object] null" }]);
});

it("reads a large run, and a deep one", async () => {
  const deep = JSON.parse(`${"[".repeat(499)}${"]".repeat(499)}`);
  const runs = [{ text: "é".repeat(10e6) }, { text: "abc", deep }];
  expect(valuesOf(await run(returning("{ n: run.text.length }"), ...runs))).toEqual([10e6, 3]);
});

it("refuses code that cannot be loaded", async () => {
  await expect(checkCode({ code: "\nfunction perform_eval( {" })).rejects.toThrow(
    /SyntaxError.*line 2/,
  );
  await expect(checkCode({ code: "function evaluate() {}" })).rejects.toThrow(/named perform_eval/);
  await expect(checkCode({ code: "for (;;);" })).rejects.toThrow(OUT_OF_TIME);
  await checkCode({ code: "const perform_eval = (run) => ({ a: run.b.c });" });
});

const said = (content) => ({ outputs: { choices: [{ message: { role: "assistant", content } }] } });
const lasting = (end) => ({
  start_time: "2026-01-01T00:00:00.000000Z",
  end_time: `2026-01-01T00:00:${end}Z`,
});
const CASES = {
  valid_json: [
    [said('{"a": 1}'), { outputs: { a: 1, b: 2 } }],
    [said("{a"), { outputs: null }],
  ],
  no_error: [[{ status: "success" }], [{ status: "error" }]],
  fast_enough: [[lasting("03.000000")], [lasting("03.002000")]],
  length_ok: [
    [said("😀".repeat(1200)), { outputs: { reply: "Yes" } }],
    [said(" "), said("a".repeat(1201))],
  ],
  matches_pattern: [[said([{ type: "text", text: "See https://example.com" }])], [said("No link")]],
  exact_match: [
    [{ ...said("Oslo "), reference: "Oslo" }],
    [{ ...said("Oslo"), reference: "oslo" }],
  ],
  no_personal_data: [
    [said("Order 48213 of 2026-01-02 costs $1,200.50 @ the till."), said("a".repeat(100_000))],
    [
      "a.b@example.com",
      "(202) 555-0143",
      "+44 20 7946 0958",
      "4111 1111 1111 1111",
      "000-12-3456",
    ].map(said),
  ],
};

it.each(CODE_TEMPLATES)(
  "the $title template passes and fails the right runs",
  async ({ key, code }) => {
    const [passing, failing] = CASES[key];
    const outcomes = await run(
      code,
      ...[...passing, ...failing].map((given) => ({
        ...given,
        answer: answerIn(JSON.stringify(given.outputs)),
      })),
    );
    expect(valuesOf(outcomes)).toEqual([...passing.map(() => 1), ...failing.map(() => 0)]);
    expect(outcomes[0].scores[0].key).toBe(key);
  },
);
