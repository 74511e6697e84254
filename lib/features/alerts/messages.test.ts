import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { parse } from "@/lib/base/errors";
import { newProject } from "@/lib/testing/data";
import { useDatabase } from "@/lib/testing/database";
import { startReceiver } from "@/lib/testing/receiver";
import { sealChannel } from "./channel";
import { alertSchema } from "./schema";
import { sendTest } from "./send-test";

useDatabase();
afterEach(() => vi.useRealTimers());

const SECRET = "a secret of some length";

async function sendTo(kind, { name = "Drop", filter = "", secret, reply = "ok" } = {}) {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  receiver.answer = (response) => response.end(reply);
  const metric = { kind: "score", key: "k", stat: "mean" };
  const input = parse(alertSchema, {
    ...{ projectId: (await newProject()).id, name },
    channel: { kind, url: `${receiver.url}?access_token=t`, secret },
    rule: { metric, filter, operator: "lt", threshold: 0.5, windowMinutes: 15, minRuns: 1 },
  });
  const { ok } = await sendTest(input);
  const [{ url, ...sent }] = receiver.received;
  return { ok, ...sent, query: Object.fromEntries(new URL(url, receiver.url).searchParams) };
}

// The signatures were worked out apart from this code, with Python's `hmac`.
test("Feishu and DingTalk get their own signatures, and none without a secret", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: 1_800_000_000_123 });
  expect((await sendTo("feishu", { secret: SECRET })).json).toMatchObject({
    timestamp: "1800000000",
    sign: "Gpj8PNjLs+tZxb9gGEN/98wU2JzSU3IPd8PjgLq458E=",
  });
  expect((await sendTo("dingtalk", { secret: SECRET })).query).toEqual({
    access_token: "t",
    timestamp: "1800000000123",
    sign: "GfyaZNbxFVO68ZEXBLOMwdE0K2Q6E+nXhVQY4/1lV3A=",
  });
  expect((await sendTo("feishu")).json).not.toHaveProperty("sign");
  expect((await sendTo("dingtalk")).query).toEqual({ access_token: "t" });
});

test("a bot's secret stays with its address", () => {
  const saved = sealChannel({ kind: "feishu", url: "http://localhost/a", secret: SECRET });
  expect(sealChannel({ kind: "feishu" }, saved)).toEqual(saved);
  expect(sealChannel({ kind: "feishu", url: "http://localhost/b" }, saved).sealedSecret).toBeNull();
});

const NAME = "<!all> @everyone *a* & [b](c)";

test.each([
  [
    "slack",
    (json) => json.blocks[0].text,
    { type: "plain_text" },
    "&lt;!all&gt; @everyone *a* &amp; [b](c)",
  ],
  ["teams", (json) => json.attachments[0].content.body[0].inlines[0], { type: "TextRun" }, NAME],
  [
    "feishu",
    (json) => ({ type: json.msg_type, text: json.content.post.en_us.title }),
    { type: "post" },
    NAME,
  ],
  ["dingtalk", ({ at, text }) => ({ at, text: text.content }), { at: undefined }, NAME],
  [
    "wecom",
    ({ msgtype, news }) => ({ msgtype, text: news.articles[0].title }),
    { msgtype: "news" },
    NAME,
  ],
  [
    "discord",
    ({ allowed_mentions, embeds }) => ({ ...allowed_mentions, text: embeds[0].title }),
    { parse: [] },
    String.raw`\<!all\> @everyone \*a\* & \[b\](c)`,
  ],
])("names stay text in %s", async (kind, partOf, plain, text) => {
  const { json } = await sendTo(kind, { name: NAME });
  expect(partOf(json)).toMatchObject({ ...plain, text: expect.stringContaining(text) });
});

test("a long name and filter fit Discord's limits, and it is asked to confirm", async () => {
  const filter = `eq(name, "${"_".repeat(3000)}")`;
  const { json, query } = await sendTo("discord", { name: "*".repeat(200), filter });
  const [{ title, description, url }] = json.embeds;
  expect(title.length).toBeLessThanOrEqual(256);
  expect(description.length).toBeLessThanOrEqual(4096);
  expect(url).toMatch(/\/alerts$/);
  expect(query).toEqual({ access_token: "t", wait: "true" });
});

test.each([
  ["feishu", '{"code":0,"msg":"success","data":{}}', '{"code":19021,"msg":"sign match fail"}'],
  ["dingtalk", '{"errcode":0,"errmsg":"ok"}', '{"errcode":310000,"errmsg":"sign not match"}'],
  ["wecom", '{"errcode":0,"errmsg":"ok"}', '{"errcode":93000,"errmsg":"invalid webhook url"}'],
  ["teams", "1", "Microsoft Teams endpoint returned HTTP error 429"],
])("a failure that %s sends as a 200 is no delivery", async (kind, taken, refused) => {
  expect((await sendTo(kind, { reply: taken })).ok).toBe(true);
  expect((await sendTo(kind, { reply: refused })).ok).toBe(false);
});
