import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { launch, temporaryFolder } from "@/e2e/support/launch";
import { Dataset } from "./dataset";
import { get, post } from "./http";
import { formula, timeLists, timeTrends, WEIGHTS } from "./reads";
import { load, singleFeedback } from "./writes";

const { values: options } = parseArgs({
  options: {
    traces: { type: "string", default: "10000" },
    "database-url": { type: "string" },
    // Kept afterwards, so that a second run on the same day can skip the loading.
    "data-dir": { type: "string" },
  },
});

const dataDir = options["data-dir"] ?? temporaryFolder();
const database = options["database-url"] ? ["--database-url", options["database-url"]] : [];
const server = launch(["--port", "0", "--data-dir", dataDir, ...database]);
try {
  const origin = await server.ready();
  const data = new Dataset(Number(options.traces), 1);
  const api = `${origin}/api/v1`;
  const project = await post<{ id: string }>(`${api}/sessions?upsert=true`, { name: "benchmark" });
  const [earlier] = await get<{ id: string }[]>(`${api}/feedback/formulas`, {
    session_id: project.id,
  });
  const composite =
    earlier ??
    (await post<{ id: string }>(`${api}/feedback/formulas`, formula(project.id, WEIGHTS)));
  const target = { origin, projectId: project.id, data };

  console.log(`| ${data.size.toLocaleString("en")} traces | Result |\n|---|---|`);
  if (!earlier) {
    await load(target);
    // The server sums and vacuums what it was sent once the writes pause.
    await sleep(10_000 + data.size / 20);
  }
  await timeLists(target);
  await timeTrends(target, composite.id);
  await singleFeedback(target);
} finally {
  await server.stop();
  if (!options["data-dir"]) rmSync(dataDir, { recursive: true });
}
