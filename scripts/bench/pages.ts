import assert from "node:assert/strict";
import { chromium } from "@playwright/test";
import { findChromium } from "@/e2e/support/chromium";
import { latency } from "./measure";
import type { Target } from "./writes";

/** From the start of a full page load until the page shows its data. */
export async function timePages({ origin, projectId, data }: Target): Promise<void> {
  const count = data.size.toLocaleString("en");
  const pages = [
    ["Projects page", "/projects", count],
    ["Evaluators tab", `/projects/${projectId}/evaluators`, `${count} runs`],
    ["Runs tab", `/projects/${projectId}`, "chain step"],
  ] as const;
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    for (const [name, path, text] of pages) {
      await latency(`${name}, usable in the browser`, 5, () => ({
        async run() {
          await page.goto(origin + path, { waitUntil: "commit" });
          await page.waitForFunction(
            (text) => document.querySelector("tbody")?.textContent?.includes(text),
            text,
          );
        },
        check: () => assert.equal(new URL(page.url()).pathname, path),
      }));
    }
  } finally {
    await browser.close();
  }
}
