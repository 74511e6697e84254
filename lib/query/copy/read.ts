import { setTimeout as sleep } from "node:timers/promises";
import { callerSignal, mustSeeUntil, stopIfAbandoned } from "@/lib/base/abandon";
import { limitedTo } from "@/lib/base/in-turn";
import { preparing } from "@/lib/base/preparing";
import type { Sql } from "@/lib/platform/db/sql";
import { withRollupsInCopy } from "@/lib/query/scores/rollups";
import type { Copy } from "./copy";

// Each of Next's bundles has its own copy of this module.
const shared = globalThis as {
  steelyardCopy?: { copy: Copy; inTurn: ReturnType<typeof limitedTo> };
};

/** Each query holds one of Node's four worker threads, and writing to the copy needs the last. */
const QUERIES_AT_ONCE = 3;

export function setCopy(copy: Copy): void {
  shared.steelyardCopy = { copy, inTurn: limitedTo(QUERIES_AT_ONCE) };
}

function opened() {
  if (!shared.steelyardCopy) throw new Error("The copy of the runs is not open.");
  return shared.steelyardCopy;
}

export const currentCopy = () => opened().copy;

export const isBuilding = () => currentCopy().progress !== undefined;

const notReady = () => preparing(currentCopy().progress ?? 0);

/** A small copy is built sooner than a caller would notice. */
const PATIENCE_MS = 3000;

/** Call before a read of the copy, which then sees every write that has been acknowledged. */
export async function catchUp(): Promise<void> {
  const caughtUp = currentCopy()
    .catchUp(mustSeeUntil())
    .then(() => true);
  const waiting = new AbortController();
  try {
    while (
      !(await Promise.race([caughtUp, sleep(PATIENCE_MS, false, waiting).catch(() => false)]))
    ) {
      stopIfAbandoned();
      if (isBuilding()) throw notReady();
    }
  } finally {
    waiting.abort();
  }
}

/** Asks the copy, as it stands. The query stops if its caller hangs up. */
export async function copyRows<Row>(query: Sql): Promise<Row[]> {
  const { copy, inTurn } = opened();
  const found = await inTurn(() => {
    stopIfAbandoned();
    return copy.rows<Row>(withRollupsInCopy(query), callerSignal());
  }).finally(stopIfAbandoned);
  if (!found) throw notReady();
  return found;
}

export const copyRow = async <Row>(query: Sql) => (await copyRows<Row>(query))[0] as Row;
