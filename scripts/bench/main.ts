import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launch, temporaryFolder } from "@/e2e/support/launch";
import { Dataset } from "./dataset";
import { post } from "./http";
import { formula, timeLists, timeTrends, WEIGHTS } from "./reads";
import { load, singleFeedback } from "./writes";

const { values: options } = parseArgs({
  options: {
    traces: { type: "string", default: "10000" },
    "database-url": { type: "string" },
  },
});

const dataDir = temporaryFolder();
const database = options["database-url"] ? ["--database-url", options["database-url"]] : [];
const server = launch(["--port", "0", "--data-dir", dataDir, ...database]);
try {
  const origin = await server.ready();
  const data = new Dataset(Number(options.traces), 1);
  const project = await post<{ id: string }>(`${origin}/api/v1/sessions`, { name: "benchmark" });
  const composite = await post<{ id: string }>(
    `${origin}/api/v1/feedback/formulas`,
    formula(project.id, WEIGHTS),
  );
  const target = { origin, projectId: project.id, data };

  console.log(`| ${data.size.toLocaleString("en")} traces | Result |\n|---|---|`);
  await load(target);
  // The server sums and vacuums what it was sent once the writes pause.
  await sleep(10_000 + data.size / 20);
  await timeLists(target);
  await timeTrends(target, composite.id);
  await singleFeedback(target);
} finally {
  await server.stop();
  rmSync(dataDir, { recursive: true });
}
