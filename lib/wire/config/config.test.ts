import { readFileSync } from "node:fs";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { z } from "zod";
import { parse } from "@/lib/base/errors";
import {
  deleteDestination,
  listDestinations,
  saveDestination,
  setAllowed,
} from "@/lib/features/alerts/destinations";
import { listAlerts } from "@/lib/features/alerts/read";
import { saveAlert } from "@/lib/features/alerts/save";
import { sendTest } from "@/lib/features/alerts/send-test";
import { listComposites } from "@/lib/features/composites/read";
import { updateComposite } from "@/lib/features/composites/save";
import { saveChart } from "@/lib/features/dashboards/charts";
import { getDashboard } from "@/lib/features/dashboards/read";
import { chartSchema } from "@/lib/features/dashboards/schema";
import { createDataset } from "@/lib/features/datasets/save";
import { startExperiment } from "@/lib/features/datasets/start-experiment";
import { saveConnection } from "@/lib/features/evaluators/judge/connections";
import { deleteProject } from "@/lib/features/projects/delete";
import { during } from "@/lib/platform/access/caller";
import { db } from "@/lib/platform/db/client";
import { findProjectByName } from "@/lib/query/projects/read";
import { addComposite, addRuns, newProject } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { addCode } from "@/lib/testing/evaluators";
import { addAlert, addDashboard } from "@/lib/testing/saved";
import { applyConfig } from "./apply";
import { copyToProject } from "./copy";
import { readConfig } from "./read-config";
import { exportConfig, receiveConfig } from "./receive";
import { configJsonSchema } from "./shape";
import { writeConfig } from "./write-config";

useDatabase();

const FILE = readFileSync("lib/wire/config/fixture.yaml", "utf8");
// No test here runs an evaluator or checks an alert, so nothing is sent to it.
const UNUSED = "http://127.0.0.1/unused";

beforeAll(async () => {
  await saveConnection({ name: "Local", provider: "openai", baseUrl: UNUSED, apiKey: "made-up" });
  const channel = { kind: "webhook", url: UNUSED, secret: "made-up-for-these-tests" };
  await saveDestination({ projectId: (await newProject()).id, name: "On call", channel });
});

async function configured(text = FILE) {
  const project = await newProject();
  await applyConfig(project.name, text);
  return project;
}

const TABLES =
  "project composite compositeVersion evaluator evaluatorVersion reviewQueue alert alertDestination savedView dashboard chart";
const everything = () =>
  Promise.all(
    TABLES.split(" ").map(async (table) =>
      (await db()[table].findMany()).map((row) => JSON.stringify(row)).sort(),
    ),
  );

const done = ({ changes }) => changes.map(({ action, name }) => `${action} ${name}`);
const failure = (applying) =>
  applying.then(expect.unreachable, ({ message }) => message.split("\n"));
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split("\n").length;
const asEditor = (work) =>
  during({ caller: { kind: "key", access: "full", projectId: null } }, work);

test("what is applied exports as the same text, and applying it again writes nothing", async () => {
  const { id } = await configured();
  expect(await exportConfig(id)).toBe(FILE);
  const before = await everything();
  expect(done(await applyConfig(id, FILE, { prune: true }))).toEqual([]);
  const spelledOut = FILE.replace(
    "weight: 2",
    "weight: 2.0\n        clamp: no\n        reduce: mean",
  );
  expect(done(await applyConfig(id, spelledOut))).toEqual([]);
  expect(await everything()).toEqual(before);
});

test("the JSON Schema takes an export, and no misspelt field", () => {
  const schema = z.fromJSONSchema(configJsonSchema());
  expect(schema.safeParse(parseYaml(FILE)).error).toBeUndefined();
  expect(schema.safeParse(parseYaml(FILE.replace("gate:", "gait:"))).success).toBe(false);
});

test("a dry run shows the diff that an apply makes, and changes nothing", async () => {
  const { id } = await configured();
  const edited = FILE.replace("weight: 2", "weight: 3").replace("short: 1", "short: 0");
  const before = await everything();
  const dry = await applyConfig(id, edited, { dryRun: true });
  expect(done(await applyConfig("not yet", FILE, { dryRun: true }))).toHaveLength(8);
  expect(await everything()).toEqual(before);
  expect(dry.changes[0].diff.filter(({ change }) => change !== "kept")).toEqual([
    { change: "removed", text: "    weight: 2" },
    { change: "added", text: "    weight: 3" },
  ]);
  expect((await applyConfig(id, edited)).changes).toEqual(dry.changes);
  expect(done(dry)).toEqual(["update quality", "update Short"]);
  await applyConfig("not yet", FILE);
  expect(await exportConfig((await findProjectByName("not yet")).id)).toBe(FILE);
});

test("only pruning deletes, in whatever order the items need", async () => {
  const { id } = await configured();
  expect((await applyConfig(id, "version: 1")).kept).toHaveLength(8);
  expect(await failure(applyConfig(id, "# nothing\n", { prune: true }))).toEqual([
    "Line 1: The file is empty.",
  ]);
  const without = FILE.replace(/ {2}- name: quality\n.*?\n\n/s, "\n");
  expect((await failure(applyConfig(id, without, { prune: true })))[0]).toMatch(
    /^Cannot delete composite “quality”: quality is used by/,
  );
  expect(await exportConfig(id)).toBe(FILE);
  const lost = await applyConfig(id, FILE.replace("name: overall", "name: all"), { prune: true });
  expect(lost.warnings).toMatchObject([{ name: "Drop", message: /overall was deleted/ }]);
  expect(done(await applyConfig(id, "version: 1", { prune: true }))).toHaveLength(8);
  expect(await exportConfig(id)).toBe("version: 1\n");
});

test("composites may swap places and levels, and a key may pass to another evaluator", async () => {
  const one = (name, level, key) =>
    `{name: ${name}, level: ${level}, aggregation: sum, parts: [{key: ${key}, weight: 1}]}`;
  const { id } = await configured(`composites: [${one("a", "run", "b")}, ${one("b", "run", "k")}]`);
  const swapped = `composites: [${one("b", "trace", "a")}, ${one("a", "trace", "k")}]`;
  expect(done(await applyConfig(id, swapped))).toEqual(["update a", "update b"]);
  const cycle = `composites:\n- ${one("b", "trace", "a")}\n- ${one("a", "trace", "b")}`;
  expect((await failure(applyConfig(id, cycle)))[0]).toMatch(/^Line 3: composite “a”/);

  const other = await configured();
  const renamed = FILE.replace("name: Short", "name: Brief");
  expect((await failure(applyConfig(other.id, renamed)))[0]).toMatch(/already writes “short”/);
  expect(done(await applyConfig(other.id, renamed, { prune: true }))).toEqual([
    "create Brief",
    "delete Short",
  ]);
});

test("every fault in a file is told at once, with its line", async () => {
  const faults = [
    ["pass_mark: 0.7", "passMark: 0.7", /passMark: There is no such field. Did you mean pass_mark/],
    ["weight: 2", "weight: 2,5", /parts.0.weight: Expected a number such as 0.5, and found “2,5”/],
    ["connection: Local", "connection: Remote", /no connection named “Remote”/],
    ["code: |\n      function", "code: |\n      funktion", /evaluator “Short”: code: /],
    ["sampling_rate: 0.1", "sampling_rate: 10", /rule.sampling_rate: Enter a rate/],
    ["threshold: 0.9", "threshold: 90", /threshold: A rate lies between/],
    [
      "views:\n  - name: Lowest",
      "views:\n  - name: Lowest \n  - name:  Lowest",
      /has this name too/,
      2,
    ],
    ["kind: error_rate", "kind: errors", /metric.kind: Expected score, label/],
  ];
  const text = faults.reduce((all, [from, to]) => all.replace(from, to), FILE);
  const { id } = await newProject();
  const said = await failure(applyConfig(id, text));
  expect(said).toHaveLength(faults.length);
  for (const [at, [, to, message, below = 0]] of faults.entries()) {
    expect(said[at]).toMatch(message);
    expect(said[at]).toMatch(`Line ${lineOf(text, to) + below}: `);
  }
  for (const [text, message] of [
    ["views:\n\t- name: a", /^Line 2: Indent with spaces/],
    ["views:\n  - name: a\n    name: b", /^Line 3: This field is given twice/],
    ["views:\n  - name: {{a}}", /^Line 2: .*Put it in quotes/],
    ["views:\n  - name: !env A", /^Line 2: Unresolved tag/],
    ["views:\n  - *lost", /^Line 2: Unresolved alias/],
    ["views:\n  - order: asc", /^Line 2: views.0.name: This field is missing/],
    ["composite: []", /^Line 1: composite: .* Did you mean composites/],
    ["version:\u00a01\nviews: []", /^Line 1: Replace the no-break space/],
    ["```yaml\nversion: 1\n```", /^Line 1: Remove the ``` lines/],
    ["version: 2", /^Line 1: version: Expected 1/],
    ["- a", /^Line 1: Expected fields/],
  ]) {
    expect(await failure(applyConfig(id, text))).toEqual([expect.stringMatching(message)]);
  }
});

test("a fault that only saving finds undoes the steps before it", async () => {
  const project = await newProject();
  await addRuns(project, [{ scores: { quality: 1 } }]);
  const before = await everything();
  expect(await failure(applyConfig(project.id, FILE))).toEqual([
    expect.stringMatching(/^Line 19: composite “quality”: name: This project has feedback/),
  ]);
  expect(await everything()).toEqual(before);
  await applyConfig(
    project.id,
    FILE.replace("name: quality", "name: quality\n    take_over_key: true"),
  );
  expect(await exportConfig(project.id)).toBe(FILE);
});

test("a file means the same however it was typed or saved", async () => {
  const { id } = await configured();
  const typed = `---\n# Ours\n${FILE}`
    .replaceAll(/"(4\.10|yes|no)"/g, "$1")
    .replaceAll("paused: true", "paused: Yes # for now")
    .replace("weight: 2", "weight: '2'")
    .replace("level: trace", "level: Trace")
    .replace("type: judge", "type: Judge")
    .replace("- key: quality\n        weight: 1", "- key: quality\n        <<: &one {weight: 1}")
    .replace("- key: short\n        weight: 1", "- {key: short, <<: *one}")
    .replace("order: asc", "order: asc\n    filter:");
  const windows = `\uFEFF${FILE.replaceAll("\n", "\r\n")}`;
  const post = async (body) => {
    const url = `http://localhost/api/v1/config?project=${id}`;
    return receiveConfig(new Request(url, { method: "POST", body }));
  };
  for (const body of [typed, windows, Buffer.from(windows, "utf16le")]) {
    expect(await post(body)).toMatchObject({ changes: [] });
  }
  const refused = await (await post(Buffer.from(FILE, "latin1"))).json();
  expect(refused.problems).toMatchObject([{ line: lineOf(FILE, "Café"), message: /not UTF-8/ }]);
});

test("any text reads back as it was written", () => {
  const unit = fc.constantFrom(
    ..."a #:-|\"'\\~é\n\n\r\t\u0085\u2028\uFEFF\u001b",
    "null",
    "---",
    "  ",
  );
  const text = fc.string({ unit, maxLength: 12 });
  const same = fc.property(text, text, (code, instructions) => {
    fc.pre(code.trim() !== "");
    const items = [
      { kind: "evaluators", value: { name: "e", type: "code", code } },
      { kind: "queues", value: { name: "q", instructions } },
      { kind: "views", value: { name: "v" } },
    ];
    expect(readConfig(writeConfig(items)).items).toMatchObject(items);
  });
  fc.assert(same, { seed: 1, numRuns: 1000 });
});

test("namesakes are numbered, and a composite's former name changes nothing", async () => {
  const project = await newProject();
  for (const key of ["a", "b", "c"]) await addCode(project, `{ ${key}: 1 }`);
  const text = await exportConfig(project.id);
  expect(parseYaml(text).evaluators.map(({ name }) => name)).toEqual(["code", "code 2", "code 3"]);
  expect(done(await applyConfig(project.id, text))).toEqual([]);
  const rest = text.replace(/ {2}- name: code\n.*?(?= {2}- name)/s, "");
  expect(done(await applyConfig(project.id, rest, { prune: true }))).toEqual(["delete code"]);
  expect(await exportConfig(project.id)).toBe(rest);

  const old = await addComposite(project, "old", { k: 1 });
  await updateComposite(old.id, { ...old, name: "new" });
  const view = "views: [{name: v, sort_key: old}]";
  await applyConfig(project.id, view);
  expect(done(await applyConfig(project.id, view))).toEqual([]);
});

test("another project's charts are never exported, changed or pruned", async () => {
  const [mine, theirs] = [await newProject(), await newProject()];
  const shared = await addDashboard(theirs, "theirs");
  const onlyTheirs = await addDashboard(theirs, "theirs");
  await saveChart(shared.id, parse(chartSchema, { projectId: mine.id, metric: { kind: "count" } }));
  const chartsOf = async ({ id }) => (await getDashboard(id)).charts;
  const [[kept], untouched] = [await chartsOf(shared), await chartsOf(onlyTheirs)];
  const text = await exportConfig(mine.id);
  expect(text).not.toContain("theirs");
  await applyConfig(mine.id, text.replace("count", "error_rate"));
  expect(await chartsOf(shared)).toMatchObject([
    kept,
    { chart: { metric: { kind: "errorRate" } } },
  ]);
  await applyConfig(mine.id, "version: 1", { prune: true });
  await applyConfig(mine.id, text);
  expect([await chartsOf(shared), await chartsOf(onlyTheirs)]).toEqual([[kept], untouched]);
});

test("only an admin lets a project use a destination", async () => {
  const [first, second] = [await newProject(), await newProject()];
  await addAlert(first, "k");
  const [{ destinationId, rule }] = await listAlerts(first.id);
  const text = await exportConfig(first.id);
  expect(text).toContain("destination: Slack");
  expect(text).not.toContain("127.0.0.1");
  const alert = {
    projectId: second.id,
    name: "a",
    rule,
    channel: { kind: "slack", destinationId },
  };
  for (const reach of [
    () => applyConfig(second.id, text),
    () => saveAlert(alert),
    () => sendTest(alert),
  ]) {
    await expect(asEditor(reach)).rejects.toThrow("This project may not send to “Slack”");
  }
  await setAllowed(destinationId, second.id, true);
  expect(done(await asEditor(() => applyConfig(second.id, text)))).toEqual(["create Drop"]);
  await expect(deleteDestination(destinationId)).rejects.toThrow("Alerts still send to it");

  // A new address in one alert's form leaves the other's as it was.
  const [copy] = await listAlerts(second.id);
  await saveAlert({ ...copy, channel: { kind: "slack", url: "http://localhost/unused" } });
  expect(await listAlerts(first.id)).toMatchObject([{ channel: { host: "127.0.0.1" } }]);
  await deleteProject(second.id);
  expect(await listDestinations()).toMatchObject([
    { name: "On call" },
    { name: "Slack", projectIds: [first.id] },
  ]);
});

test("an item is copied with what it needs, and only as its preview showed", async () => {
  const [from, to] = [await configured(), await newProject()];
  const quality = (await listComposites(from.id)).find(({ name }) => name === "quality");
  const input = { from: from.id, to: to.id, item: { kind: "composites", id: quality.id } };
  const stale = await copyToProject(input);
  expect(done(stale.report)).toEqual(["create quality", "create Helpful", "create Short"]);
  await updateComposite(quality.id, { ...quality, passMark: 1 });
  await expect(copyToProject({ ...input, seen: stale.digest })).rejects.toThrow("Not copied");
  expect(await exportConfig(to.id)).toBe("version: 1\n");

  const all = { from: from.id, to: to.id };
  expect(await asEditor(() => copyToProject(all))).toMatchObject({
    problems: [{ field: "destination" }],
  });
  await copyToProject({ ...all, seen: (await copyToProject(all)).digest });
  expect(await exportConfig(to.id)).toBe(await exportConfig(from.id));
});

test("an experiment's definitions are not its own to change", async () => {
  const lender = await configured();
  const dataset = await createDataset({ name: "set", borrowsFrom: lender.id });
  const experiment = await startExperiment(dataset.id, { name: "try" });
  for (const { id } of [dataset, experiment]) {
    await expect(applyConfig(id, "version: 1", { prune: true })).rejects.toThrow("tracing project");
  }
  expect(await exportConfig(lender.id)).toBe(FILE);
});

test("two applies at once both succeed, and make each item once", async () => {
  const { id } = await newProject();
  const reports = await Promise.all([applyConfig(id, FILE), applyConfig(id, FILE)]);
  expect(reports.flatMap(done)).toHaveLength(8);
  expect(await exportConfig(id)).toBe(FILE);
});
