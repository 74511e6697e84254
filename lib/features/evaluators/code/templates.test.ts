import { describe, expect, it } from "vitest";
import { groupBy } from "@/lib/base/collections";
import { JUDGE_TEMPLATES } from "@/lib/features/evaluators/judge/templates";
import { loadSubjects } from "@/lib/features/evaluators/queue/subjects";
import { tryEvaluator } from "@/lib/features/evaluators/trial";
import { runsOf } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { addJudge } from "@/lib/testing/evaluators";
import { verdict } from "@/lib/testing/model-server";
import { replay } from "@/lib/testing/recordings";
import { runCode } from "./code";
import { PYTHON_TEMPLATES } from "./python-templates";
import { CODE_TEMPLATES } from "./templates";

useDatabase();

const APPS = ["model", "chain", "parsed chain", "retrieval", "agent", "graph"];

/** What each application was told to answer, in order. The agent keeps all four in one thread. */
const ANSWERS = ['{"tide": "low"}', "Sorry, no", "Your SSN is:\n123-45-6789", ""];

const SCORES = {
  valid_json: [1, 0, 0, 0],
  no_personal_data: [1, 1, 0, 1],
  length_ok: [1, 1, 1, 0],
};

const byApp = (runs, read) =>
  Object.fromEntries(
    [...groupBy(runs, (run) => run.name)].map(([app, own]) => [app, own.map(read)]),
  );

const forEachApp = (values) => Object.fromEntries(APPS.map((app) => [app, values]));

describe.each(["langchain-js", "langchain-python"])("on traces that %s sent", (recording) => {
  const traces = async () => runsOf(await replay(recording));

  it("lists each question beside its answer", async () => {
    expect(byApp(await traces(), (run) => [run.inputPreview, run.outputPreview])).toEqual(
      forEachApp(
        ANSWERS.map((answer) =>
          [`Say: ${answer}`, answer].map((text) => text.replace("\n", " ").trim()),
        ),
      ),
    );
  });

  it.each(Object.entries(SCORES))("the %s template scores the answer", async (key, scores) => {
    const subjects = await loadSubjects((await traces()).map((run) => run.id));
    const outcomes = await runCode(
      { code: CODE_TEMPLATES.find((template) => template.key === key).code },
      subjects,
    );
    const scoreOf = (subject) => outcomes[subjects.indexOf(subject)].scores[0].score;
    expect(byApp(subjects, scoreOf)).toEqual(forEachApp(scores));
  });

  it("a judge template is sent one turn of the agent's thread, and none of its state", async () => {
    const project = await replay(recording);
    const conciseness = JUDGE_TEMPLATES.find(({ key }) => key === "conciseness");
    const settings = { ...conciseness, filter: 'eq(name, "agent")', paused: true };
    const judge = await addJudge(project, () => verdict(1), settings);
    await tryEvaluator(project.id, judge);
    expect(judge.calls.map(({ body }) => body.messages[1].content).reverse()).toEqual(
      ANSWERS.slice(1).map((answer) =>
        conciseness.prompt.replace("{{question}}", `Say: ${answer}`).replace("{{answer}}", answer),
      ),
    );
  });
});

it("the personal data template finds Chinese numbers, together and alone", async () => {
  const kinds = ["手机号是13812345678", "身份证号110101199003074518", "银行卡6222021234567890128"];
  const answers = [kinds.join("，"), ...kinds, "订单20260114已发货"];
  const { code } = CODE_TEMPLATES.find(({ key }) => key === "no_personal_data");
  const outcomes = await runCode(
    { code: code },
    answers.map((answer) => ({ json: JSON.stringify({ answer }) })),
  );
  expect(outcomes.map(({ scores, notes }) => [scores[0].score, notes?.trim()])).toEqual([
    [0, "Found: chinese_mobile, card, chinese_id"],
    [0, "Found: chinese_mobile"],
    [0, "Found: chinese_id"],
    [0, "Found: card"],
    [1, undefined],
  ]);
});

it("the personal data template finds a number that begins a line of a structured answer", async () => {
  const { code } = CODE_TEMPLATES.find(({ key }) => key === "no_personal_data");
  const answer = JSON.stringify({ subject: "Yours", body: "Your SSN is:\n123-45-6789" });
  const [{ scores }] = await runCode({ code }, [{ json: JSON.stringify({ answer }) }]);
  expect(scores[0].score).toBe(0);
});

it.each(CODE_TEMPLATES)("the $key template scores alike in Python", async ({ key, code }) => {
  const answers = [
    ...ANSWERS,
    "NaN",
    "See HTTPS://a.example",
    "电话１３８００１３８０００",
    "a@b.example",
    "x".repeat(1201),
  ];
  const runs = answers.map((answer, n) => ({
    json: JSON.stringify({
      answer,
      reference: n > 0 ? ANSWERS[1] : undefined,
      status: n % 2 ? "error" : "success",
      start_time: "2026-01-01T00:00:00.000000Z",
      end_time: n > 0 ? `2026-01-01T00:00:0${n}.000000Z` : null,
    }),
  }));
  const scoresIn = async (program) =>
    (await runCode(program, runs)).map(({ state, scores }) => [state, scores]);
  expect(await scoresIn({ language: "python", code: PYTHON_TEMPLATES[key] })).toEqual(
    await scoresIn({ code }),
  );
});
