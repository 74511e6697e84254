import { once } from "node:events";
import { openDatabase } from "@/lib/db/open";
import { log } from "@/lib/log";
import { setKeyFolder } from "@/lib/secrets/key";
import { backgroundJobs } from "./jobs";
import { launcherGone } from "./launcher";
import { setPublicOrigin } from "./origin";
import type { ServerOptions } from "./serve";
import { StartupError } from "./startup-error";
import { startWorker } from "./worker";

/** Runs the background jobs alone, beside the servers on a shared database, until a signal. */
export async function work(options: ServerOptions): Promise<void> {
  if (!options.databaseUrl) {
    throw new StartupError("A worker needs the --database-url of the servers that it helps.");
  }
  const stopped = Promise.race([
    launcherGone(),
    ...["SIGINT", "SIGTERM", "SIGHUP"].map((signal) =>
      once(
        process.on(signal, () => {}),
        signal,
      ),
    ),
  ]);
  if (options.publicUrl) setPublicOrigin(new URL(options.publicUrl).origin);
  setKeyFolder(options.dataDir);
  const close = await openDatabase(options);
  const stop = startWorker(backgroundJobs({ embedded: false }));
  log.info("The worker is ready");
  await stopped;
  await stop();
  await close();
}
