import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { launch, temporaryFolder } from "@/e2e/support/launch";
import { timeAnalysis } from "./analysis";
import { Dataset } from "./dataset";
import { timeEvaluators } from "./evaluators";
import { timeExport } from "./export";
import { get, post } from "./http";
import { report, settle } from "./measure";
import { watchMemory } from "./memory";
import { timeMlflow } from "./mlflow";
import { timeOtlp } from "./otlp";
import { timePages } from "./pages";
import { timeReadsDuringIngest } from "./pressure";
import { formula, timeLists, timeTrends, WEIGHTS } from "./reads";
import { timeShapes } from "./shapes";
import { timeWide } from "./wide";
import { load, newTarget, singleFeedback } from "./writes";

const { values: options } = parseArgs({
  options: {
    traces: { type: "string", default: "10000" },
    "database-url": { type: "string" },
    // Kept afterwards, so that a second run on the same day can skip the loading.
    "data-dir": { type: "string" },
    "mlflow-url": { type: "string" },
    "mlflow-read-url": { type: "string" },
    only: { type: "string", multiple: true },
  },
});

async function measure(origin: string, pid: number): Promise<void> {
  const target = await newTarget(origin, new Dataset(Number(options.traces), 1), "benchmark");
  const formulas = `${origin}/api/v1/feedback/formulas`;
  const [earlier] = await get<{ id: string }[]>(formulas, { session_id: target.projectId });
  const { id } =
    earlier ?? (await post<{ id: string }>(formulas, formula(target.projectId, WEIGHTS)));

  console.log(
    `| ${target.data.size.toLocaleString("en")} traces | Result | First trial |\n|---|---|---|`,
  );
  const memory = watchMemory(pid);
  if (!earlier) await load(target);
  const groups = {
    lists: () => timeLists(target),
    trends: () => timeTrends(target, id),
    analysis: () => timeAnalysis(target, id),
    pages: () => timePages(target),
    feedback: () => singleFeedback(target),
    otlp: () => timeOtlp(origin),
    evaluators: () => timeEvaluators(origin),
    export: () => timeExport(target, pid),
    pressure: () => timeReadsDuringIngest(target),
  };
  await runGroups(origin, groups);
  const peak = Math.max(...memory.stop()).toLocaleString("en");
  report("Peak resident memory so far, without a PostgreSQL server", `${peak} MB`);
  await runGroups(origin, { wide: () => timeWide(origin), shapes: () => timeShapes(origin) });
}

async function runGroups(origin: string, groups: Record<string, () => Promise<void>>) {
  for (const [name, time] of Object.entries(groups)) {
    if (options.only?.includes(name) === false) continue;
    await settle(origin);
    await time();
  }
}

const dataDir = options["data-dir"] ?? temporaryFolder();
const database = options["database-url"] ? ["--database-url", options["database-url"]] : [];
const server = launch(["--port", "0", "--data-dir", dataDir, ...database]);
try {
  await measure(await server.ready(), server.child.pid as number);
} finally {
  process.stderr.write((await server.stop()).stderr);
  if (!options["data-dir"]) rmSync(dataDir, { recursive: true });
}
if (options["mlflow-url"]) await timeMlflow(options["mlflow-url"], options["mlflow-read-url"]);
