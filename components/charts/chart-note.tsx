import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

/** Takes a chart's place, to say why there is none. */
export function ChartNote({ alert, children }: { alert?: boolean; children: ReactNode }) {
  return (
    <div
      role={alert ? "alert" : undefined}
      className={cn(
        "wrap-anywhere flex h-full flex-col items-center justify-center gap-2 text-center",
        alert ? "text-danger" : "text-muted-foreground",
      )}
    >
      {children}
    </div>
  );
}
