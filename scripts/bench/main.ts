import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launch, temporaryFolder } from "@/e2e/support/launch";
import { timeAnalysis } from "./analysis";
import { Dataset } from "./dataset";
import { timeEvaluators } from "./evaluators";
import { get, post } from "./http";
import { timeMlflow } from "./mlflow";
import { timeOtlp } from "./otlp";
import { timePages } from "./pages";
import { timeReadsDuringIngest, watchMemory } from "./pressure";
import { formula, timeLists, timeTrends, WEIGHTS } from "./reads";
import { load, newTarget, singleFeedback } from "./writes";

const { values: options } = parseArgs({
  options: {
    traces: { type: "string", default: "10000" },
    "database-url": { type: "string" },
    // Kept afterwards, so that a second run on the same day can skip the loading.
    "data-dir": { type: "string" },
    "mlflow-url": { type: "string" },
    only: { type: "string", multiple: true },
  },
});

async function measure(origin: string): Promise<void> {
  const target = await newTarget(origin, new Dataset(Number(options.traces), 1), "benchmark");
  const formulas = `${origin}/api/v1/feedback/formulas`;
  const [earlier] = await get<{ id: string }[]>(formulas, { session_id: target.projectId });
  const { id } =
    earlier ?? (await post<{ id: string }>(formulas, formula(target.projectId, WEIGHTS)));

  console.log(`| ${target.data.size.toLocaleString("en")} traces | Result |\n|---|---|`);
  if (!earlier) {
    await load(target);
    // The server sums and vacuums what it was sent once the writes pause.
    await sleep(10_000 + target.data.size / 20);
  }
  const groups = {
    lists: () => timeLists(target),
    trends: () => timeTrends(target, id),
    analysis: () => timeAnalysis(target, id),
    pages: () => timePages(target),
    feedback: () => singleFeedback(target),
    otlp: () => timeOtlp(origin),
    evaluators: () => timeEvaluators(origin),
    pressure: () => timeReadsDuringIngest(target),
  };
  for (const [name, time] of Object.entries(groups)) {
    if (options.only?.includes(name) ?? true) await time();
  }
}

const dataDir = options["data-dir"] ?? temporaryFolder();
const database = options["database-url"] ? ["--database-url", options["database-url"]] : [];
const server = launch(["--port", "0", "--data-dir", dataDir, ...database]);
try {
  const reportMemory = watchMemory(server.child.pid as number);
  await measure(await server.ready());
  reportMemory();
} finally {
  await server.stop();
  if (!options["data-dir"]) rmSync(dataDir, { recursive: true });
}
if (options["mlflow-url"]) await timeMlflow(options["mlflow-url"]);
