import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** STEELYARD_CHROMIUM, or one on PATH, or Playwright's own. */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.STEELYARD_CHROMIUM || [...onPath, chromium.executablePath()].find(existsSync);
}

export function installChromiumIfMissing() {
  if (findChromium()) return;
  // Debian's package also brings the system libraries that Playwright's download lacks.
  const canUseApt = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  const download = "npx playwright install chromium";
  const apt = "apt-get update && apt-get install -y --no-install-recommends chromium";
  console.log("Installing Chromium for the browser tests…");
  execSync(canUseApt ? `(${apt}) || ${download}` : download, { stdio: "inherit" });
}
