import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { installChromiumIfMissing } from "./chromium";
import { launch, temporaryFolder } from "./launch";

/** Serves the production build from an empty data folder, unless STEELYARD_E2E_URL names a server. */
export default async function setup() {
  installChromiumIfMissing();
  if (process.env.STEELYARD_E2E_URL) return;

  execSync("npm run --silent build", { stdio: "inherit" });
  const dataDir = temporaryFolder();
  const server = launch(["--port", "0", "--data-dir", dataDir], { STEELYARD_LOG_LEVEL: "error" });
  process.env.STEELYARD_E2E_URL = await server.ready();
  server.child.stdout.pipe(process.stdout);
  server.child.stderr.pipe(process.stderr);
  return async () => {
    await server.stop();
    rmSync(dataDir, { recursive: true });
  };
}
