import { parentPort } from "node:worker_threads";
import { evaluate, loadEngine } from "./engine";
import type { SandboxJob, SandboxMessage } from "./protocol";

const send = (message: SandboxMessage) => parentPort?.postMessage(message);

parentPort?.on("message", async ({ code, runs, turn }: SandboxJob) => {
  await loadEngine();
  send("ready");
  const end = performance.now() + turn;
  for (const run of runs) {
    send(await evaluate(code, run));
    if (performance.now() > end) break;
  }
  send("done");
});
