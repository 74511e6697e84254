// A notice as each kind of receiver takes it. Names and filters go only where they can neither
// format the message nor mention anyone.
import { createHmac } from "node:crypto";
import { clip } from "@/lib/base/text";
import type { KindName } from "./kinds";
import { describeNotice } from "./notice";
import type { Notice } from "./schema";
import { alertsUrl, runsUrl, webhookBody } from "./webhook-body";

export interface Message {
  body: object;
  query?: Record<string, string>;
  headers?: Record<string, string>;
}

const ICONS = { firing: "🔴", recovered: "🟢", test: "⚪" };

/** WeCom and Discord take no longer link. */
const LINK_LENGTH = 2000;

/** Short enough for every chat, even once escaped. */
function wordsOf(notice: Notice) {
  const { headline, detail } = describeNotice(notice);
  const [runs, alerts] = [runsUrl(notice), alertsUrl(notice)];
  const links = [
    ...(runs.length <= LINK_LENGTH ? [{ text: "View runs", url: runs }] : []),
    { text: "Open alerts", url: alerts },
  ];
  return {
    title: clip(`${ICONS[notice.event]} ${headline}`, 600),
    text: clip(detail, 600),
    links,
    url: links[0]?.url,
  };
}

const hmac = (key: string, text: string) => createHmac("sha256", key).update(text);
const inSeconds = () => String(Math.floor(Date.now() / 1000));

const forSlack = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const forDiscord = (text: string) => text.replace(/[\\*_~`|<>[\]#:-]/g, "\\$&");

export const MESSAGES: Record<KindName, (notice: Notice, secret?: string) => Message> = {
  webhook(notice, secret = "") {
    const [body, timestamp] = [webhookBody(notice), inSeconds()];
    const digest = hmac(secret, `${timestamp}.${JSON.stringify(body)}`).digest("hex");
    const headers = {
      "steelyard-id": notice.id,
      "steelyard-timestamp": timestamp,
      "steelyard-signature": `sha256=${digest}`,
    };
    return { body, headers };
  },
  slack(notice) {
    const { title, text, links } = wordsOf(notice);
    const plain = [title, text].map((it) => ({
      type: "plain_text",
      text: forSlack(it),
      emoji: false,
    }));
    const linked = links.map(({ text, url }) => `<${forSlack(url)}|${text}>`).join(" · ");
    const blocks = [...plain, { type: "mrkdwn", text: linked }].map((text) => ({
      type: "section",
      text,
    }));
    return { body: { text: forSlack(title), mrkdwn: false, blocks } };
  },
  teams(notice) {
    const { title, text, links } = wordsOf(notice);
    const runs = [{ text: title, weight: "Bolder" }, { text }];
    const content = {
      type: "AdaptiveCard",
      version: "1.2",
      body: runs.map((run) => ({ type: "RichTextBlock", inlines: [{ type: "TextRun", ...run }] })),
      actions: links.map(({ text, url }) => ({ type: "Action.OpenUrl", title: text, url })),
    };
    const contentType = "application/vnd.microsoft.card.adaptive";
    return { body: { type: "message", attachments: [{ contentType, content }] } };
  },
  discord(notice) {
    const { title, text, url } = wordsOf(notice);
    const embed = { title: forDiscord(clip(title, 128)), description: forDiscord(text), url };
    // Without `wait`, it reports success before it has tried.
    return { body: { embeds: [embed], allowed_mentions: { parse: [] } }, query: { wait: "true" } };
  },
  feishu(notice, secret) {
    const { title, text, links } = wordsOf(notice);
    const content = [
      { tag: "text", text },
      ...links.map(({ text, url }) => ({ tag: "a", text, href: url })),
    ];
    const post = { en_us: { title, content: content.map((line) => [line]) } };
    const timestamp = inSeconds();
    const signed = secret && {
      timestamp,
      sign: hmac(`${timestamp}\n${secret}`, "").digest("base64"),
    };
    return { body: { ...signed, msg_type: "post", content: { post } } };
  },
  dingtalk(notice, secret) {
    const { title, text, url } = wordsOf(notice);
    const body = { msgtype: "text", text: { content: [title, text, url].join("\n") } };
    if (!secret) return { body };
    const timestamp = String(Date.now());
    return {
      body,
      query: { timestamp, sign: hmac(secret, `${timestamp}\n${secret}`).digest("base64") },
    };
  },
  wecom(notice) {
    const { title, text, url } = wordsOf(notice);
    return { body: { msgtype: "news", news: { articles: [{ title, description: text, url }] } } };
  },
};
