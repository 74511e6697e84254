import { readdirSync, readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { codeSnippets, envSnippet, otelEnvSnippet } from "../../components/projects/snippets";
import { callerAt } from "../support/caller";
import { test } from "../support/servers";
import { LANGUAGES, NEEDS_PYTHON, PYTHON, terminalAt } from "./run";

test.skip(!PYTHON, NEEDS_PYTHON);

/** Shell lines that start or look after a server or its tests, and do not use one. */
const IS_UPKEEP =
  /^(npm |scripts\/|docker |AS_JSON=|STEELYARD_|steelyard (?!check|config|import|undo-import))/m;

// The first two make the project that the others use.
const PAGES = new Set([
  "README.md",
  "docs/sending-data.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
]);

const examplesIn = (page: string) =>
  Array.from(readFileSync(page, "utf8").matchAll(/^```(\w+)\n(.*?)^```/gms))
    .map(([, language, code]) => ({ page, language, code }))
    .filter(
      ({ language, code }) =>
        LANGUAGES.includes(language) && !(language === "sh" && IS_UPKEEP.test(code)),
    );

async function feedbackIn(origin: string, name: string) {
  const { send } = callerAt(origin);
  const [project] = await (
    await send("GET", `/api/v1/sessions?name=${encodeURIComponent(name)}`)
  ).json();
  const { runs } = await (
    await send("POST", "/api/v1/runs/query", { session: [project.id] })
  ).json();
  const scores = runs.flatMap((run) => Object.entries(run.feedback_stats ?? {}));
  return { id: project.id, scores: scores.map(([key, { avg }]) => `${key} ${avg}`).sort() };
}

test("the manual's examples run as written", async ({ steelyard }) => {
  test.slow();
  const origin = await steelyard().ready();
  const run = terminalAt(origin);
  let exports = "";
  for (const { page, language, code: written } of [...PAGES].flatMap(examplesIn)) {
    const code = written.replaceAll("localhost:3000", new URL(origin).host);
    if (code.includes("$PROJECT_ID"))
      exports += `PROJECT_ID=${(await feedbackIn(origin, "my-app")).id}\n`;
    await test.step(`${page}: ${code.split("\n")[0]}`, async () => {
      const { stderr } = await run(language, code, exports);
      // The SDKs log most failures, and go on.
      if (language !== "sh") expect(stderr).toBe("");
    });
    if (code.startsWith("export ")) exports += code;
  }
  expect((await feedbackIn(origin, "my-app")).scores).toEqual(
    expect.arrayContaining(["helpfulness 0.9", "thumbs 1"]),
  );
  const formulas = await callerAt(origin).send(
    "GET",
    `/api/v1/feedback/formulas?session_id=${(await feedbackIn(origin, "my-app")).id}`,
  );
  expect(await formulas.json()).toContainEqual(
    expect.objectContaining({ feedback_key: "quality" }),
  );
  expect((await feedbackIn(origin, "support-copy")).scores).toContain("helpfulness 0.9");
});

test("each snippet of the set-up guide sends a scored trace", async ({ baseURL }) => {
  for (const [tab, code] of Object.entries(codeSnippets(baseURL))) {
    const name = `${tab} guide ${crypto.randomUUID()}`;
    const exports = (tab === "otel" ? otelEnvSnippet : envSnippet)(baseURL, name);
    const { stderr } = await terminalAt(baseURL)(
      tab === "typescript" ? "js" : "python",
      code,
      exports,
    );
    expect([tab, stderr, (await feedbackIn(baseURL, name)).scores]).toEqual([
      tab,
      "",
      ["helpfulness 0.9"],
    ]);
  }
});
