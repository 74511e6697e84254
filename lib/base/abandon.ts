import { AsyncLocalStorage } from "node:async_hooks";
import { UserError } from "./errors";

interface Asking {
  signal: AbortSignal;
  /** When it arrived, if it writes nothing. */
  readAt?: number;
}

// Each of Next's bundles has its own copy of this module.
const shared = globalThis as { steelyardCaller?: AsyncLocalStorage<Asking | undefined> };
shared.steelyardCaller ??= new AsyncLocalStorage();
const caller = shared.steelyardCaller;

export const whileWanted = <T>({ signal, method }: Request, work: () => T): T =>
  caller.run({ signal, readAt: method === "GET" ? performance.now() : undefined }, work);

/** For work that goes on whether or not the caller stays. */
export const regardless = <T>(work: () => T): T => caller.run(undefined, work);

export const callerSignal = () => caller.getStore()?.signal;

/** The caller must see the writes that had ended by then. */
export const mustSeeUntil = () => caller.getStore()?.readAt ?? performance.now();

/** Ends a long read whose caller has hung up. */
export function stopIfAbandoned(): void {
  if (callerSignal()?.aborted) throw new UserError(499, "The request was abandoned.");
}
