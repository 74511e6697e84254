import { rmSync } from "node:fs";
import { test as base } from "@playwright/test";
import { launch, temporaryFolder } from "./launch";

/** `steelyard` launches the command on this test's own `dataDir` and a free port. */
export const test = base.extend<{
  dataDir: string;
  steelyard: (...args: string[]) => ReturnType<typeof launch>;
}>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads dependencies from the pattern.
  dataDir: async ({}, use) => {
    const folder = temporaryFolder();
    await use(folder);
    rmSync(folder, { recursive: true });
  },
  steelyard: async ({ dataDir }, use) => {
    const launched: ReturnType<typeof launch>[] = [];
    await use((...args) => {
      const server = launch(args, { STEELYARD_DATA_DIR: dataDir, STEELYARD_PORT: "0" });
      launched.push(server);
      return server;
    });
    await Promise.all(launched.map((server) => server.stop()));
  },
});
