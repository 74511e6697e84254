import { setTimeout as sleep } from "node:timers/promises";
import { connect, db } from "@/lib/db/client";
import { runEvaluations } from "@/lib/evaluations/runner";

// A worker for a test to kill. It keeps reporting how many scores have been stored.
connect(JSON.parse(process.argv[2]));
void runEvaluations(new AbortController().signal);
while (process.connected) {
  process.send(await db().feedback.count());
  await sleep(20);
}
process.exit();
