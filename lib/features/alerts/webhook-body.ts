import { publicOrigin } from "@/lib/base/origin";
import { projectPath } from "@/lib/query/projects/paths";
import { describeNotice, noticeRunsPath } from "./notice";
import { isSilence, type Rule } from "./rule";
import type { Notice } from "./schema";

export const alertsUrl = ({ project }: Notice) =>
  `${publicOrigin()}${projectPath(project.id)}/alerts`;
export const runsUrl = (notice: Notice) => `${publicOrigin()}${noticeRunsPath(notice)}`;

function metricName(rule: Rule): string {
  const { metric } = rule;
  switch (metric.kind) {
    case "score":
      return metric.stat === "passRate" ? "pass_rate" : metric.stat;
    case "latency":
    case "cost":
      return `${metric.kind}_${metric.stat}`;
    case "tokens":
      return `${metric.part}_tokens`;
    case "count":
      return isSilence(rule) ? "silence" : "count";
    default:
      return { errorRate: "error_rate", label: "label_share", coverage: "coverage" }[metric.kind];
  }
}

export function webhookBody(notice: Notice) {
  const { id, event, alert, project, rule, reading } = notice;
  const { headline, detail } = describeNotice(notice);
  return {
    id,
    event,
    text: `${headline}. ${detail}`,
    alert,
    project,
    key: "key" in rule.metric ? rule.metric.key : null,
    metric: metricName(rule),
    ...(rule.metric.kind === "label" && { label: rule.metric.label }),
    operator: rule.operator,
    threshold: rule.threshold,
    value: reading.value,
    count: reading.count,
    window_start: reading.from,
    window_end: reading.to,
    runs_url: runsUrl(notice),
    alert_url: alertsUrl(notice),
  };
}
