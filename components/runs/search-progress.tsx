import { LoaderCircle } from "lucide-react";
import { countOf } from "@/components/format/numbers";
import { Time } from "@/components/format/time";
import { Button } from "@/components/ui/button";
import type { RunList } from "./use-runs";

export function SearchProgress({ search, noun }: { search: RunList["search"]; noun: string }) {
  const { reached, searching, passed, stop, resume } = search;
  if (!reached) return null;
  return (
    <div className="sticky bottom-0 left-0 z-20 flex items-center justify-center gap-3 border-t bg-background p-2.5 first:border-t-0">
      {searching && <LoaderCircle className="animate-spin text-muted-foreground" />}
      <p role="status" className="text-muted-foreground text-xs tabular-nums">
        Searched {countOf(passed, noun)}, as far as <Time value={reached} />
      </p>
      <Button size="sm" onClick={searching ? stop : resume}>
        {searching ? "Stop" : "Keep searching"}
      </Button>
    </div>
  );
}
