import { useEffect, useEffectEvent } from "react";
import { LIVE_INTERVAL } from "@/components/data/query-client";

/** A slow refresh waits this many times its own length, which leaves the database to others. */
const BACK_OFF = 8;

export function useLiveRefresh(enabled: boolean, refresh: () => Promise<unknown>): void {
  const run = useEffectEvent(refresh);
  useEffect(() => {
    if (!enabled) return;
    let stopped = false;
    let timer = setTimeout(async function tick() {
      const started = performance.now();
      if (!document.hidden) await run();
      if (stopped) return;
      timer = setTimeout(tick, Math.max(LIVE_INTERVAL, (performance.now() - started) * BACK_OFF));
    }, LIVE_INTERVAL);
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [enabled]);
}
