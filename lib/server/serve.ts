import { isIPv6 } from "node:net";
import type pg from "pg";
import { connect, disconnect } from "@/lib/db/client";
import { startEmbedded } from "@/lib/db/embedded/start";
import { migrate } from "@/lib/db/migrate";
import { loadSampleProject } from "@/lib/sample/load";
import { setKeyFolder } from "@/lib/secrets/key";
import { backgroundJobs } from "./jobs";
import { listen } from "./listen";
import { startNext } from "./next-app";
import { setPublicOrigin } from "./origin";
import { StartupError } from "./startup-error";
import { startWorker } from "./worker";

export type ServerOptions = {
  port: number;
  host: string;
  publicUrl?: string;
  dataDir: string;
  databaseUrl?: string;
  demo: boolean;
  dev: boolean;
};

/** Serves until `stopped` settles, then closes whatever it had opened, in reverse. */
export async function serve(
  options: ServerOptions,
  stopped: Promise<void>,
  onReady: () => void,
): Promise<void> {
  const closers: (() => Promise<void>)[] = [];
  const listener = await listen(options.host, options.port);
  try {
    const host = isIPv6(options.host) ? `[${options.host}]` : options.host;
    setPublicOrigin(new URL(options.publicUrl ?? `http://${host}:${listener.port}`).origin);

    setKeyFolder(options.dataDir);

    const [database, app] = await Promise.all([
      openDatabase(options, closers),
      startNext(options.host, listener.port, options.dev),
    ]);
    closers.push(startWorker(backgroundJobs({ embedded: !options.databaseUrl })));
    if (options.demo) await loadSampleProject();
    listener.open(app);
    closers.push(listener.close);
    onReady();

    const failure = await Promise.race([stopped, database.ended ?? stopped]);
    if (failure) throw new StartupError(failure);
  } finally {
    for (const close of closers.reverse()) await close();
  }
}

async function openDatabase(options: ServerOptions, closers: (() => Promise<void>)[]) {
  const embedded = options.databaseUrl ? undefined : await startEmbedded(options.dataDir);
  if (embedded) closers.push(embedded.stop);
  const connection: pg.PoolConfig = embedded?.connection ?? {
    connectionString: options.databaseUrl,
    connectionTimeoutMillis: 30_000,
    application_name: "steelyard",
  };
  await migrate(connection);
  connect(connection);
  closers.push(disconnect);
  return { ended: embedded?.ended };
}
