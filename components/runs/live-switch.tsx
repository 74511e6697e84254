import { notifyManager, useQueryClient } from "@tanstack/react-query";
import { useCallback, useSyncExternalStore } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Tooltip } from "@/components/ui/tooltip";

/** Whether anything on the page failed its last refresh. */
function useIsFailing(): boolean {
  const cache = useQueryClient().getQueryCache();
  return useSyncExternalStore(
    useCallback((changed) => cache.subscribe(notifyManager.batchCalls(changed)), [cache]),
    () => cache.findAll({ type: "active" }).some((query) => query.state.status === "error"),
    () => false,
  );
}

export function LiveSwitch({
  live,
  onChange,
}: {
  live: boolean;
  onChange: (live: boolean) => void;
}) {
  const lit = useIsFailing() ? "bg-warning ring-warning/20" : "bg-success ring-success/20";
  return (
    <Tooltip content={live ? "Stop following new runs" : "Follow new runs"}>
      <Button
        aria-pressed={live}
        onClick={() => onChange(!live)}
        className={cn(!live && "text-muted-foreground")}
      >
        <span
          className={cn("size-2 rounded-full", live ? `ring-3 ${lit}` : "border border-current")}
        />
        Live
      </Button>
    </Tooltip>
  );
}
