import { setImmediate } from "node:timers/promises";

const TURN_MS = 2;

/**
 * Does `work` on each item, and lets other requests in every few milliseconds. Otherwise the
 * database would stand idle, its answer unread, while a large request is parsed.
 */
export async function paced<T>(items: Iterable<T>, work: (item: T) => void): Promise<void> {
  let until = performance.now() + TURN_MS;
  let done = 0;
  for (const item of items) {
    work(item);
    if (++done % 16 !== 0 || performance.now() < until) continue;
    await setImmediate();
    until = performance.now() + TURN_MS;
  }
}
