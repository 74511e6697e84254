import { type Db, poolSize, transaction } from "./client";

// Each of Next's bundles has its own copy of this module.
const shared = globalThis as { steelyardTurns?: { running: number; waiting: (() => void)[] } };
shared.steelyardTurns ??= { running: 0, waiting: [] };
const turns = shared.steelyardTurns;

/**
 * A transaction that leaves half of the connections to others. However many wait here, a read
 * queues behind at most one of them, so the app stays usable while ingest is saturated.
 */
export async function bulkTransaction<T>(work: (tx: Db) => Promise<T>): Promise<T> {
  if (turns.running < Math.ceil(poolSize() / 2)) turns.running++;
  else await new Promise<void>((begin) => turns.waiting.push(begin));
  try {
    return await transaction(work);
  } finally {
    const next = turns.waiting.shift();
    if (next) next();
    else turns.running--;
  }
}
