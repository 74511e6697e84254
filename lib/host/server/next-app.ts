import { readFile } from "node:fs/promises";
import { Server } from "node:http";
import { serveDirectly } from "./direct-routes";
import { explainMistakes } from "./json-errors";
import type { App } from "./listen";

export async function startNext(hostname: string, port: number, dev: boolean): Promise<App> {
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
  });
  if (!dev) {
    // As Next's standalone server does: the build's own settings, with no compiler to load.
    const { config } = JSON.parse(await readFile(".next/required-server-files.json", "utf8"));
    process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(config);
  }
  const { default: next } = await import("next");
  // Next subscribes to this server's upgrades. It never listens, so none can skip the guard.
  const httpServer = new Server();
  const app = next({ dev, hostname, port, httpServer, turbopack: dev });
  // Next has no setting to hide the timing line that it prints here. Its warnings still show.
  const print = console.log;
  if (!dev) console.log = () => {};
  await app.prepare().finally(() => {
    console.log = print;
  });
  const handle = app.getRequestHandler();
  return {
    async handle(request, response) {
      if (await serveDirectly(request, response)) return;
      explainMistakes(request, response);
      await handle(request, response);
    },
    upgrade: dev ? (...args) => httpServer.emit("upgrade", ...args) : undefined,
  };
}
