import type { Report, Test } from "@/lib/features/check/schema";
import { printable } from "./server-client";

export const FORMATS = ["table", "markdown", "json"] as const;

const OUTCOMES = { pass: "Passed", fail: "Failed", unknown: "Cannot tell" };

const NAMES: Record<Test["test"], [name: string, unit: string]> = {
  min: ["Mean", "score"],
  max: ["Mean", "score"],
  pass_rate: ["Pass rate", "score"],
  baseline: ["Change from baseline", "score"],
  coverage: ["Coverage", "trace"],
  baseline_coverage: ["Baseline's coverage", "trace"],
  pairs: ["Paired examples", "example"],
  progress: ["Examples run", "example"],
};

/** With as many digits as it takes not to read as the limit that it misses. */
function beside(value: number, limit: number): string {
  let digits = 3;
  const shown = () =>
    Number(value.toPrecision(Math.max(digits, `${Math.trunc(Math.abs(value))}`.length)));
  while (digits < 15 && Math.sign(shown() - limit) !== Math.sign(value - limit)) digits++;
  return String(shown());
}

function cellsOf(
  { test, value, limit, low, high, count, outcome }: Test,
  report: Report,
): string[] {
  const [name, usual] = NAMES[test];
  const isPaired = test === "baseline" && report.tests.some((other) => other.test === "pairs");
  const isShare = !["min", "max", "baseline"].includes(test);
  const scaled = (number: number) => (isShare ? Number((number * 100).toPrecision(12)) : number);
  const write = (number: number) =>
    `${test === "baseline" && number > 0 ? "+" : ""}${beside(scaled(number), scaled(limit))}${isShare ? "%" : ""}`;
  const interval = low == null || high == null ? "" : ` (95%: ${write(low)} to ${write(high)})`;
  const worse = report.better === "higher" ? "fall" : "rise";
  const needs =
    test === "baseline"
      ? `no clear ${worse}${limit === 0 ? "" : ` beyond ${Math.abs(limit)}`}`
      : `at ${test === "max" ? "most" : "least"} ${write(limit)}`;
  const over = `${count.toLocaleString("en")} ${isPaired ? "example" : usual}${count === 1 ? "" : "s"}`;
  return [name, value === null ? "none" : write(value) + interval, needs, over, OUTCOMES[outcome]];
}

const rowsOf = (report: Report) =>
  report.tests.length > 0
    ? [
        ["Test", "Value", "Needs", "Over", "Result"],
        ...report.tests.map((test) => cellsOf(test, report)),
      ]
    : [];

function aligned(rows: string[][]): string[] {
  const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widthOf(column)))
      .join("  ")
      .trimEnd(),
  );
}

/** A code span shows any text as it is, and no mention or link is made of it. */
function codeSpan(text: string): string {
  const fence = "`".repeat(
    1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)),
  );
  return `${fence} ${text} ${fence}`;
}

/** Names must not reorder the line either, or hold a CI runner's `##[command]`. */
const plain = (text: string) =>
  printable(text)
    .replace(/[\p{Bidi_Control}\u2028\u2029]/gu, " ")
    .replaceAll("##[", "## [")
    .replaceAll("##vso[", "## vso[");

export function printReport(report: Report, origin: string, format: (typeof FORMATS)[number]) {
  const { path, ...rest } = report;
  const url = origin + plain(path);
  if (format === "json") return JSON.stringify({ ...rest, url }, null, 2);
  const [outcome, rows] = [OUTCOMES[report.outcome], rowsOf(report)];
  const [key, project] = [plain(report.key), plain(report.project.name)];
  const reason = plain(report.reason ?? "");
  const inMarkdown = rows.flatMap((row, index) =>
    index === 0 ? [row, row.map(() => "---")] : [row],
  );
  const blocks =
    format === "table"
      ? [`${outcome}: ${key} in ${project}`, reason, aligned(rows).join("\n"), url]
      : [
          `**${outcome}:** ${codeSpan(key)} in ${codeSpan(project)}`,
          reason,
          inMarkdown.map((row) => `| ${row.join(" | ")} |`).join("\n"),
          `[Open in Steelyard](<${url}>)`,
        ];
  return blocks.filter(Boolean).join("\n\n");
}
