import { readFileSync } from "node:fs";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { parse } from "@/lib/base/errors";
import { JsonText } from "@/lib/base/json/json-text";
import { toInstant } from "@/lib/base/time/instant";
import { parseRange } from "@/lib/base/time/range";
import { deleteComposite } from "@/lib/features/composites/delete";
import { updateComposite } from "@/lib/features/composites/save";
import { deleteProject } from "@/lib/features/projects/delete";
import { db } from "@/lib/platform/db/client";
import {
  addComposite,
  addRuns,
  at,
  definition,
  feedbackOn,
  newProject,
  runsOf,
  write,
} from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { startReceiver } from "@/lib/testing/receiver";
import { checkAlerts } from "./check";
import { readHistory } from "./history";
import { deliverNotices, MOST_TRIES, MOST_WAITING } from "./outbox";
import { listAlerts, listDeliveries } from "./read";
import { MINUTE, replay, SILENCE } from "./rule";
import { pauseAlert, saveAlert } from "./save";
import { alertSchema } from "./schema";
import { send } from "./send";
import { sendTest } from "./send-test";

useDatabase();

const SECRET = "a secret of some length";
const START = Date.UTC(2026, 5, 1);

beforeEach(async () => {
  vi.stubEnv("STEELYARD_SECRET_KEY", "test");
  await db().alertDestination.deleteMany();
});

/** An alert on the mean of `k` below 0.5 over 15 minutes, with a clock that counts minutes. */
async function setUp({ project: given, name = "Drop", key = "k", ...rule } = {}) {
  const project = given ?? (await newProject());
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const input = parse(alertSchema, {
    projectId: project.id,
    name,
    channel: { kind: "webhook", url: receiver.url, secret: SECRET },
    rule: {
      metric: { kind: "score", key, stat: "mean" },
      ...{ operator: "lt", threshold: 0.5, windowMinutes: 15, minRuns: 1, ...rule },
    },
  });
  const ref = { projectId: project.id, ...(await saveAlert(input)) };
  const clockAt = (minute) => () => START + minute * MINUTE;
  return {
    ...{ project, receiver, input, ref, clockAt },
    score: (minute, ...values) =>
      addRuns(
        project,
        values.map((k) => ({ startTime: toInstant(clockAt(minute)()), scores: { k } })),
      ),
    /** Several workers take their turn at once. Gives the alert as it then stands. */
    async tick(minute) {
      const clock = clockAt(minute);
      await Promise.all([1, 2, 3, 4].map(() => checkAlerts(undefined, clock)));
      await Promise.all([1, 2, 3, 4].map(() => deliverNotices(clock)));
      return (await listAlerts(project.id))[0];
    },
  };
}

test("one notice on firing and one on recovery, and too few runs are neither", async () => {
  const { project, receiver, score, tick } = await setUp({ minRuns: 2 });
  await score(0, 0);
  expect(await tick(1)).toMatchObject({ state: "no_data", fired: false });
  await score(1, 0.2);
  expect(await tick(2)).toMatchObject({ state: "firing", reading: { count: 2, value: 0.1 } });
  await tick(3);
  await score(29, 1);
  expect(await tick(30)).toMatchObject({ state: "no_data", fired: true });
  await score(50, 0, 0);
  expect(await tick(51)).toMatchObject({ state: "firing" });
  await score(70, 1, 1);
  expect(await tick(71)).toMatchObject({ state: "ok", fired: false });
  await tick(72);
  expect(receiver.events()).toEqual(["firing", "recovered"]);

  const [{ headers, body, json }] = receiver.received;
  const [, snippet] = readFileSync("docs/charts-and-alerts.md", "utf8").match(/```js\n(.*?)```/s);
  const { isGenuine } = await import(`data:text/javascript,${encodeURIComponent(snippet)}`);
  expect(isGenuine(headers, body, SECRET)).toBe(true);
  expect(isGenuine(headers, `${body} `, SECRET)).toBe(false);
  const { range, ...params } = Object.fromEntries(new URL(json.runs_url).searchParams);
  expect(await runsOf(project, { ...params, ...parseRange(range) })).toHaveLength(json.count);
});

test.each([
  ["gt", ["ok", "ok", "firing"]],
  ["gte", ["ok", "firing", "firing"]],
  ["lt", ["firing", "ok", "ok"]],
  ["lte", ["firing", "firing", "ok"]],
])("%s a threshold of 0, for -1, 0 and 1", async (operator, expected) => {
  const { score, tick } = await setUp({ operator, threshold: 0 });
  for (const [place, value] of [-1, 0, 1].entries()) {
    await score(place * 20, value);
    expect((await tick(place * 20 + 1)).state).toBe(expected[place]);
  }
});

test("three 0.7s are not below 0.7, and an old run scored now is not in the window", async () => {
  const { receiver, score, tick } = await setUp({ threshold: 0.7 });
  await score(0, 0.7, 0.7, 0.7);
  await score(-30 * 1440, 0);
  expect(await tick(1)).toMatchObject({ state: "ok", reading: { count: 3, value: 0.7 } });
  expect(receiver.received).toEqual([]);
});

test("runs that all score a threshold of many digits are not below it", async () => {
  const { score, tick } = await setUp({ threshold: 1 / 3 });
  await score(0, 1 / 3, 1 / 3);
  expect((await tick(1)).state).toBe("ok");
});

test("a refused notice is tried again, a bounded number of times, ahead of the next", async () => {
  const { receiver, ref, score, tick } = await setUp();
  receiver.answer = (response) => response.writeHead(500).end("busy\0");
  await score(0, 0);
  expect(await tick(1)).toMatchObject({ undelivered: true });
  await tick(1.1);
  expect(receiver.received).toHaveLength(1);
  await score(30, 1);
  for (let turn = 1; turn < MOST_TRIES; turn++) await tick(31 * turn);
  receiver.answer = (response) => response.end();
  expect(await tick(1000)).toMatchObject({ undelivered: false });

  expect(receiver.events()).toEqual([...Array(MOST_TRIES).fill("firing"), "recovered"]);
  expect(new Set(receiver.received.map(({ headers }) => headers["steelyard-id"])).size).toBe(2);
  expect(await listDeliveries(ref)).toMatchObject([
    { status: "delivered" },
    { status: "failed", answers: Array(MOST_TRIES).fill({ status: 500, text: "busy\uFFFD" }) },
  ]);
});

test("a backlog of notices is capped, still alternates, and ends on the present state", async () => {
  const { receiver, ref, score, clockAt } = await setUp();
  const changes = MOST_WAITING + 4;
  for (let turn = 0; turn < changes; turn++) {
    await score(turn * 20, turn % 2);
    await checkAlerts(undefined, clockAt(turn * 20 + 1));
  }
  const dropped = (await listDeliveries(ref)).filter(({ status }) => status === "failed");
  expect(dropped).toMatchObject(
    Array(4).fill({ answers: [{ text: expect.stringContaining("Not sent") }] }),
  );
  for (let turn = 0; turn < changes; turn++) await deliverNotices(clockAt(1000));
  expect(receiver.events()).toEqual(
    Array(MOST_WAITING / 2)
      .fill(["firing", "recovered"])
      .flat(),
  );
  expect(receiver.received.at(-1).json.window_end).toBe(toInstant(clockAt(changes * 20 - 19)()));
});

test("a notice that a stopped process had claimed is sent once its lease ends", async () => {
  const { receiver, score, tick, clockAt } = await setUp();
  await score(0, 0);
  await checkAlerts(undefined, clockAt(1));
  await db().alertDelivery.updateMany({ data: { tries: 1, nextTryAt: new Date(clockAt(2)()) } });
  await tick(1.9);
  expect(receiver.events()).toEqual([]);
  await tick(2);
  expect(receiver.events()).toEqual(["firing"]);
});

test("an edit or a pause repeats no notice, and keeps the address and secret sealed", async () => {
  const { receiver, input, ref, score, tick } = await setUp();
  await score(0, 0);
  await tick(1);
  await saveAlert({ ...input, ...ref, name: "Edited", channel: { kind: "webhook" } });
  await tick(2);
  await pauseAlert(ref, true);
  await score(20, 1);
  await tick(21);
  expect(receiver.events()).toEqual(["firing"]);
  await pauseAlert(ref, false);
  const alert = await tick(22);
  expect(receiver.events()).toEqual(["firing", "recovered"]);
  const stored = JSON.stringify([
    alert,
    await listDeliveries(ref),
    await db().alertDestination.findMany(),
  ]);
  expect(stored).not.toMatch(/private-token|a secret/);
});

test("an alert follows a rename, and stops clearly when its composite or project goes", async () => {
  const project = await newProject();
  const { id } = await addComposite(project, "q", { k: 1 });
  const { receiver, score, tick, clockAt } = await setUp({ project, key: "q" });
  await updateComposite(id, definition("renamed", { k: 1 }));
  await score(0, 0);
  expect(await tick(1)).toMatchObject({ state: "firing", rule: { metric: { key: "renamed" } } });
  await deleteComposite(id);
  expect(await tick(2)).toMatchObject({ state: "broken", problem: "The composite q was deleted." });
  await deleteProject(project.id);
  await checkAlerts(undefined, clockAt(3));
  await deliverNotices(clockAt(3));
  expect(receiver.events()).toEqual(["firing"]);
});

test("a test reports what the receiver really did", async () => {
  const { receiver, input, ref } = await setUp();
  receiver.answer = (response) => response.writeHead(403).end("invalid_token");
  const saved = { ...input, ...ref, channel: { kind: "webhook" } };
  expect(await sendTest(saved)).toMatchObject({ ok: false, status: 403, text: "invalid_token" });
  receiver.answer = (response) => response.writeHead(302, { location: receiver.url }).end();
  expect(await sendTest(input)).toMatchObject({ ok: false, status: 302 });
  receiver.answer = (response) => response.write("endless ".repeat(1000));
  expect((await sendTest(input)).text).toHaveLength(500);
  receiver.answer = (response) => response.destroy();
  expect(await sendTest(input)).toMatchObject({ ok: false, status: null });

  receiver.answer = () => {};
  const [logged, ...others] = await listDeliveries(ref);
  expect(others).toEqual([]);
  const { text } = await send(await db().alertDestination.findFirst(), logged.notice, 50);
  expect(text).toBe("No answer within 0.05 seconds.");
});

test("a notice names the alert's own pass mark and its filter", async () => {
  const metric = { kind: "score", key: "k", stat: "passRate", passMark: 0 };
  const { receiver, score, tick } = await setUp({ metric, filter: 'neq(name, "probe")' });
  await score(0, -1, -1, -1, 0);
  await tick(1);
  expect(receiver.received[0].json.text).toContain(
    'Fires on: Pass rate of k (pass mark 0) below 50% over 15 minutes. Filter: neq(name, "probe")',
  );
});

test("the preview fires and recovers when the alert does", async () => {
  const metric = { kind: "score", key: "k", stat: "passRate", passMark: 0.6 };
  const { project, receiver, input, score, tick, clockAt } = await setUp({ metric, minRuns: 2 });
  for (const [minute, ...values] of [
    [1, 1, 1],
    [11, 0, 0.5, 0],
    [52, 0.6, 1],
    [84, 0, 0],
  ]) {
    await score(minute, ...values);
  }
  for (let minute = 5; minute <= 90; minute += 5) await tick(minute);
  const query = { projectId: project.id, watched: input.rule, days: 1 };
  const { windows } = await readHistory(query, clockAt(90)());
  const previewed = replay(input.rule, windows)
    .flatMap(({ fired, recovered }) => [fired, recovered ?? []].flat())
    .map((place) => windows[place].to);
  expect(previewed).toEqual([15, 55, 85].map((minute) => toInstant(clockAt(minute)())));
  expect(receiver.received.map(({ json }) => json.window_end)).toEqual(previewed);
});

test.each([
  ['{"code":19002,"data":{},"msg":"params error, msg_type need"}', false],
  ['{"errcode":310000,"errmsg":"keywords not in content"}', false],
  [`{"errcode":40008,"errmsg":"invalid message type${", hint".repeat(200)}"}`, false],
  ['{"ok":false,"error":"invalid_auth"}', false],
  ['{"StatusCode":0,"StatusMessage":"success","code":0,"data":{},"msg":"success"}', true],
  ['{"errcode":0,"errmsg":"ok"}', true],
  ['{"code":200}', true],
  ['{"code":1,"msg":"success"}', true],
  ["[1]", true],
  ["", true],
])("a 200 is judged by what it says: %#", async (reply, ok) => {
  const { receiver, ref, score, tick } = await setUp();
  receiver.answer = (response) => response.end(reply);
  await score(0, 0);
  expect(await tick(1)).toMatchObject({ undelivered: !ok });
  expect(await listDeliveries(ref)).toMatchObject([
    { status: ok ? "delivered" : "pending", answers: [{ ok, status: 200 }] },
  ]);
});

test("a test that arrives does not hide the notices that still wait", async () => {
  const { project, receiver, input, ref, score, tick } = await setUp();
  receiver.answer = (response) => response.writeHead(500).end();
  await score(0, 0);
  await tick(1);
  await score(1, 1, 1, 1);
  await tick(2);
  receiver.answer = (response) => response.end("ok");
  await sendTest({ ...input, ...ref, channel: { kind: "webhook" } });
  expect(await listAlerts(project.id)).toMatchObject([{ undelivered: true, waiting: 2 }]);
  await tick(3);
  expect(await tick(4)).toMatchObject({ undelivered: false, waiting: 0 });
});

test.each(["mean", "passRate"])("a broken %s alert saved unchanged stays so", async (stat) => {
  const project = await newProject();
  const { id } = await addComposite(project, "q", { k: 1 });
  await updateComposite(id, { ...definition("q", { k: 1 }), passMark: 0.5 });
  const { tick } = await setUp({ project, metric: { kind: "score", key: "q", stat } });
  await deleteComposite(id);
  const broken = await tick(1);
  await saveAlert(parse(alertSchema, { ...broken, base: broken }));
  expect(await tick(2)).toMatchObject({ state: "broken", problem: "The composite q was deleted." });
});

test.each([
  [{ kind: "errorRate" }, 0.4, "error_rate", 0.5, "Error rate is 50% over 2 traces."],
  [{ kind: "latency", stat: "p50" }, 2, "latency_p50", 3, "Median latency is 3 s over 2 traces."],
  [{ kind: "count" }, 1, "count", 2, "The window has 2 traces."],
  [{ kind: "tokens", part: "input" }, 5, "input_tokens", 10, "Input tokens is 10 over 1 trace."],
  [{ kind: "cost", stat: "sum" }, 0.1, "cost_sum", 0.25, "Cost is $0.25 over 1 trace."],
  [{ kind: "score", key: "k", stat: "p50" }, 0, "p50", 0.5, "Median k is 0.5 over 2 traces."],
  [{ kind: "coverage", key: "both" }, 0.4, "coverage", 0.5, "Coverage of both is 50% over 2"],
  [{ kind: "label", key: "j", label: "odd" }, 0.9, "label_share", 1, "“odd” in j is 100% over 1"],
])("an alert on %o fires, as its replay says", async (metric, threshold, name, value, text) => {
  const project = await newProject();
  const usage_metadata = { input_tokens: 10, output_tokens: 1, total_cost: 0.25 };
  const [id] = await addRuns(project, [
    { endTime: at(2), scores: { k: 1, j: 1 }, runType: "llm", metadata: { usage_metadata } },
    { endTime: at(5), scores: { k: 0 }, error: "Timed out" },
  ]);
  await write({ feedback: [feedbackOn(id, "j", undefined, { value: JsonText.of("odd") })] });
  await addComposite(project, "both", { k: 1, j: 1 });
  const { receiver, tick, input, clockAt } = await setUp({
    project,
    metric,
    operator: "gt",
    threshold,
  });
  expect(await tick(5)).toMatchObject({ state: "firing" });
  expect(receiver.received[0].json).toMatchObject({
    ...{ key: metric.key ?? null, metric: name, value },
    text: expect.stringContaining(text),
  });
  const { windows } = await readHistory(
    { projectId: project.id, watched: input.rule, days: 1 },
    clockAt(5)(),
  );
  expect(replay(input.rule, windows)).toEqual([{ fired: windows.length - 1, recovered: null }]);
});

test("silence fires whatever the minimum, links to the last traces, and ends with the next", async () => {
  const { receiver, score, tick } = await setUp({ ...SILENCE, minRuns: 5 });
  await score(0, 1);
  expect(await tick(14)).toMatchObject({ state: "ok" });
  expect(await tick(16)).toMatchObject({ state: "firing", reading: { count: 0, value: 0 } });
  const { metric, text, runs_url } = receiver.received[0].json;
  expect(metric).toBe("silence");
  expect(text).toContain("The window has no traces. Fires on: No traces for 15 minutes.");
  expect(parseRange(new URL(runs_url).searchParams.get("range")).from).toBeUndefined();
  await score(20, 1);
  await tick(21);
  expect(receiver.events()).toEqual(["firing", "recovered"]);
});

test("a replay finds no silence in a window that has only just begun", async () => {
  const { project, input, score, clockAt } = await setUp({ ...SILENCE, windowMinutes: 5 });
  await score(4, 1);
  const asked = { projectId: project.id, watched: input.rule, days: 1 };
  const { windows } = await readHistory(asked, clockAt(5.1)());
  expect(replay(input.rule, windows).at(-1).recovered).toBe(windows.length - 1);
});

test("a coverage needs a composite, and a share one label", async () => {
  await expect(setUp({ metric: { kind: "coverage", key: "k" } })).rejects.toThrow(
    /Only a composite/,
  );
  await expect(setUp({ metric: { kind: "label", key: "k" } })).rejects.toThrow(/Choose a label/);
});
