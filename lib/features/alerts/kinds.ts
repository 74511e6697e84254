export interface Kind {
  label: string;
  /** How its addresses begin. */
  example: string;
  /** Who makes the secret that notices are signed with. The receiver's is optional. */
  secret?: "ours" | "theirs";
}

const TABLE = {
  webhook: { label: "Webhook", example: "https://", secret: "ours" },
  slack: { label: "Slack", example: "https://hooks.slack.com/services/…" },
  teams: { label: "Teams", example: "https://" },
  discord: { label: "Discord", example: "https://discord.com/api/webhooks/…" },
  feishu: {
    label: "Feishu or Lark",
    example: "https://open.feishu.cn/open-apis/bot/v2/hook/…",
    secret: "theirs",
  },
  dingtalk: {
    label: "DingTalk",
    example: "https://oapi.dingtalk.com/robot/send?access_token=…",
    secret: "theirs",
  },
  wecom: { label: "WeCom", example: "https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=…" },
} satisfies Record<string, Kind>;

export type KindName = keyof typeof TABLE;

/** What an alert can send to. */
export const KINDS: Record<KindName, Kind> = TABLE;
export const KIND_NAMES = Object.keys(TABLE) as KindName[];
