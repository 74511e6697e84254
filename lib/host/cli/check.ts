import { setTimeout as sleep } from "node:timers/promises";
import { type Command, InvalidArgumentError, Option } from "commander";
import { StartupError } from "@/lib/base/startup-error";
import { type Report, reportSchema, secondsOf } from "@/lib/features/check/schema";
import { FORMATS, printReport } from "./check-report";
import {
  explainFailure,
  fetchServer,
  originOf,
  print,
  printable,
  type ServerFlags,
  serverCommand,
} from "./server-client";

const EXIT_CODES = { pass: 0, fail: 1, unknown: 2 };
const POLL_MS = 1000;
/** A call gets this long even where the timeout is shorter. */
const LEAST_CALL_MS = 60_000;

type Flags = ServerFlags & {
  project?: string;
  experiment?: string;
  timeout: number;
  format: (typeof FORMATS)[number];
};

// In CI an unset variable gives an empty value, which must not read as 0 or as no filter.
function text(value: string): string {
  if (value.trim() === "") throw new InvalidArgumentError("It is empty.");
  return value;
}

function number(value: string): number {
  if (!/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?$/i.test(value))
    throw new InvalidArgumentError("Expected a number such as 0.8.");
  return Number(value);
}

const share = (value: string) =>
  value.endsWith("%") ? number(`${value.slice(0, -1)}e-2`) : number(value);

function duration(value: string): number {
  const seconds = secondsOf(value) ?? secondsOf(`${value}s`);
  if (seconds === undefined || seconds > 604_800)
    throw new InvalidArgumentError("Expected seconds, or a time such as 90s or 10m, up to 7d.");
  return seconds;
}

/** The server's report, or why it is busy for now. */
async function ask(origin: string, body: object, deadline: number): Promise<Report | string> {
  const response = await fetchServer(`${origin}/api/v1/charts/check`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(Math.max(LEAST_CALL_MS, deadline - Date.now())),
  }).catch((error) => explainFailure(origin, error));
  const reply = await response.json().catch(() => undefined);
  const report = reportSchema.safeParse(reply).data;
  if (response.ok && report) return report;
  const detail = printable(String(reply?.detail ?? `${origin} did not answer as Steelyard does.`));
  if ([429, 502, 503, 504].includes(response.status)) return detail;
  if ([401, 403].includes(response.status))
    throw new StartupError(`${detail} Set STEELYARD_API_KEY to a key that may read this project.`);
  throw new StartupError(
    detail.replace(/^[a-z_]+(?=: )/, (field) => `--${field.replaceAll("_", "-")}`),
  );
}

/** A terminal gets one line that changes, and a log gets a line every ten seconds. */
function progressPrinter() {
  const { isTTY } = process.stderr;
  let printedAt = 0;
  return (line: string) => {
    if (isTTY) process.stderr.write(`${line}\x1b[K\r`);
    if (isTTY || !line || Date.now() - printedAt < 10_000) return;
    console.error(line);
    printedAt = Date.now();
  };
}

async function waitForReport(origin: string, query: object, timeout: number): Promise<Report> {
  const [deadline, show] = [Date.now() + timeout * 1000, progressPrinter()];
  let began: string | undefined;
  for (; ; await sleep(POLL_MS)) {
    const answer = await ask(origin, { ...query, began }, deadline).finally(() => show(""));
    const isLate = Date.now() >= deadline;
    if (typeof answer === "string") {
      if (isLate) throw new StartupError(answer);
      show(answer);
      continue;
    }
    began = answer.began;
    if (answer.waiting === 0) return answer;
    const left = `Traces waiting for evaluations: ${answer.waiting.toLocaleString("en")}.`;
    if (isLate) return { ...answer, reason: `Timed out after ${timeout} s. ${left}` };
    show(left);
  }
}

async function run(flags: Flags): Promise<number> {
  const { url: _, port: __, timeout, format, experiment, project = experiment, ...rest } = flags;
  if (!project) throw new StartupError("Name what to check with --project or --experiment.");
  const fields = Object.entries({ project, ...rest }).map(([name, value]) => [
    name.replace(/[A-Z]/g, "_$&").toLowerCase(),
    value,
  ]);
  const origin = originOf(flags);
  const report = await waitForReport(origin, Object.fromEntries(fields), timeout);
  await print(`${printReport(report, origin, format)}\n`);
  return EXIT_CODES[report.outcome];
}

/** Only a verdict exits with 0 or 1. Bad usage and every failure exit with 2. */
export function addCheck(program: Command): void {
  const command = serverCommand("check")
    .description("gate CI on a score: exits 0 if it passes, 1 if it fails, 2 if it cannot tell")
    .option("--project <name>", "the project's name or id", text)
    .addOption(
      new Option("--experiment <name>", "or an experiment's").argParser(text).conflicts("project"),
    )
    .requiredOption("--key <name>", "a composite or a feedback key", text)
    .option("--filter <filter>", "only the traces that match", text)
    .option(
      "--since <time>",
      "a time, an age such as 6h, or all (default: 1d; all for an experiment)",
      text,
    )
    .option("--until <time>", "a time or an age", text)
    .option("--min <number>", "the least mean", number)
    .option("--max <number>", "the greatest mean", number)
    .option("--min-pass-rate <share>", "the least share that passes, such as 0.95 or 95%", share)
    .option("--pass-mark <number>", "for the pass rate (default: the composite's)", number)
    .option("--baseline <name>", "fail if clearly worse than this experiment or project", text)
    .option("--baseline-filter <filter>", "or than the traces that match this filter", text)
    .option("--baseline-since <time>", "or than the traces from this time on", text)
    .option(
      "--baseline-until <time>",
      "up to this time (default: the start of those checked)",
      text,
    )
    .option(
      "--tolerance <number>",
      "how much worse than the baseline is acceptable (default: 0)",
      number,
    )
    .option("--better <way>", "higher or lower (default: as the score's settings say)", text)
    .option(
      "--min-coverage <share>",
      "the share of sampled traces that needs the score (default: 0.9)",
      share,
    )
    .option("--timeout <seconds>", "how long to wait for queued evaluations", duration, 600)
    .addOption(new Option("--format <format>", "of the report").choices(FORMATS).default("table"))
    .copyInheritedSettings(program)
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXIT_CODES.unknown))
    .action(async (flags: Flags) => {
      const code = await run(flags).catch((error) => {
        console.error(error instanceof StartupError ? error.message : error);
        return EXIT_CODES.unknown;
      });
      process.exit(code);
    });
  program.addCommand(command);
}
