import { rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { temporaryFolder } from "@/e2e/support/launch";
import { agentGroups } from "./agent";
import { timeAnalysis, timeSearch } from "./analysis";
import { Dataset } from "./dataset";
import { timeEvaluators } from "./evaluators";
import { timeExperiments } from "./experiments";
import { timeExport } from "./export";
import { get, post } from "./http";
import { report, settle } from "./measure";
import { watchMemory } from "./memory";
import { timeMlflow } from "./mlflow";
import { timeOtlp } from "./otlp";
import { timePages } from "./pages";
import { timeReadsDuringIngest } from "./pressure";
import { formula, timeLists, timeTrends, WEIGHTS } from "./reads";
import { timeReview } from "./review";
import { server } from "./server";
import { timeShapes } from "./shapes";
import { spreadGroups } from "./spread";
import { seedTiny } from "./tiny";
import { timeWide } from "./wide";
import { load, newTarget, singleFeedback } from "./writes";

const { values: options } = parseArgs({
  options: {
    shape: { type: "string", default: "plain" },
    traces: { type: "string", default: "10000" },
    "database-url": { type: "string" },
    // Kept afterwards, so that a second run on the same day can skip the loading.
    "data-dir": { type: "string" },
    "mlflow-url": { type: "string" },
    "mlflow-read-url": { type: "string" },
    only: { type: "string", multiple: true },
  },
});
const traces = Number(options.traces);
const place = {
  dataDir: options["data-dir"] ?? temporaryFolder(),
  databaseUrl: options["database-url"],
};

type Groups = Record<string, () => Promise<void>>;

async function plainGroups(isTiny: boolean): Promise<Groups> {
  const { origin } = server;
  const target = await newTarget(origin, new Dataset(traces, 1, isTiny ? 1 : 3), "benchmark");
  const formulas = `${origin}/api/v1/feedback/formulas`;
  const [earlier] = await get<{ id: string }[]>(formulas, { session_id: target.projectId });
  if (!earlier) await (isTiny ? seedTiny(target, place) : load(target));
  const { id } =
    earlier ?? (await post<{ id: string }>(formulas, formula(target.projectId, WEIGHTS)));
  const reads = {
    lists: () => timeLists(target),
    trends: () => timeTrends(target, id),
    analysis: () => timeAnalysis(target, id),
  };
  if (isTiny) return reads;
  return {
    ...reads,
    search: () => timeSearch(target),
    pages: () => timePages(target),
    review: () => timeReview(target),
    experiments: () => timeExperiments(origin),
    feedback: () => singleFeedback(target),
    otlp: () => timeOtlp(origin),
    evaluators: () => timeEvaluators(origin, "javascript"),
    python: () => timeEvaluators(origin, "python"),
    export: () => timeExport(target),
    pressure: () => timeReadsDuringIngest(target),
    wide: () => timeWide(origin),
    shapes: () => timeShapes(origin),
  };
}

const SHAPES: Record<string, () => Promise<Groups>> = {
  plain: () => plainGroups(false),
  tiny: () => plainGroups(true),
  spread: () => spreadGroups(traces, place),
  agent: () => agentGroups(traces),
};
const groupsOf = SHAPES[options.shape];
if (!groupsOf) throw new Error(`--shape is one of ${Object.keys(SHAPES).join(", ")}.`);

await server.start(place.dataDir, place.databaseUrl ? ["--database-url", place.databaseUrl] : []);
try {
  console.log(
    `| ${traces.toLocaleString("en")} traces, ${options.shape} | Result | Warm |\n|---|---|---|`,
  );
  const memory = watchMemory();
  for (const [name, time] of Object.entries(await groupsOf())) {
    if (options.only?.includes(name) === false) continue;
    await settle();
    await time();
  }
  const peak = Math.max(...memory.stop()).toLocaleString("en");
  report("Peak resident memory, without a PostgreSQL server", `${peak} MB`);
} finally {
  await server.stop();
  if (!options["data-dir"]) rmSync(place.dataDir, { recursive: true });
}
if (options["mlflow-url"]) await timeMlflow(options["mlflow-url"], options["mlflow-read-url"]);
