// What a clone needs before it can run. Each step is skipped while its sources are unchanged.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { BUILD_STAMP, CLIENT_STAMP, INSTALL_STAMP, whenChanged } from "./stamps.mjs";

const SOURCES = [
  "app",
  "components",
  "lib",
  "public",
  "prisma",
  "scripts/compile.mjs",
  "next.config.ts",
  "postcss.config.mjs",
  "package.json",
  "package-lock.json",
];

// No package here needs its install script, and Prisma's would download an unused engine.
// The last two flags undo settings inherited from `npm install -g` or `npm pack --dry-run`.
export const NPM_INSTALL =
  "npm install --no-save --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error " +
  "--global=false --dry-run=false";

/** Runs a command in the terminal, and ends this process if it fails. */
export function run(command, env = {}) {
  const { status } = spawnSync(command, {
    shell: true,
    stdio: "inherit",
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: "1", CHECKPOINT_DISABLE: "1", ...env },
  });
  if (status !== 0) process.exit(status ?? 1);
}

function isInstalledSinceLock() {
  const record = "node_modules/.package-lock.json";
  return (
    existsSync(record) &&
    existsSync("node_modules/esbuild") &&
    statSync(record).mtimeMs >= statSync("package-lock.json").mtimeMs
  );
}

export async function install() {
  await whenChanged(INSTALL_STAMP, ["package-lock.json"], () => {
    if (isInstalledSinceLock()) return;
    console.log("Installing packages…");
    run(NPM_INSTALL);
  });
  await whenChanged(CLIENT_STAMP, ["prisma", "package-lock.json"], () =>
    // Generating never runs the schema engine, but downloads one unless it is given a path.
    run("prisma generate --no-hints", { PRISMA_SCHEMA_ENGINE_BINARY: process.execPath }),
  );
}

export async function compile() {
  // Imported late, since it needs the packages that `install` brings.
  await (await import("./compile.mjs")).compile();
}

export async function build() {
  await install();
  await whenChanged(BUILD_STAMP, SOURCES, async () => {
    console.log("Building Steelyard. Later starts skip this step.");
    await compile();
    // Turbopack's output reaches packages through a link that `npm pack` drops.
    run("next build --webpack", { NODE_ENV: "production" });
  });
}

/** Runs scripts/<name>/main.ts in this process, once the package is built. */
export async function runProgram(name) {
  await build();
  run(
    `esbuild scripts/${name}/main.ts --bundle --packages=external --platform=node --format=esm --log-level=error --outfile=dist/${name}/main.js`,
  );
  await import(`../dist/${name}/main.js`);
}
