import { FilterBar } from "@/components/filters/filter-bar";
import { TimeRangePicker } from "@/components/time/time-range-picker";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Segmented } from "@/components/ui/segmented";
import { Tooltip } from "@/components/ui/tooltip";
import type { SetView, View } from "./use-view";

const SCOPES = [
  { value: "traces", label: "Traces" },
  { value: "runs", label: "All runs" },
] as const;

interface RunsToolbarProps {
  projectId: string;
  view: View;
  setView: SetView;
}

export function RunsToolbar({ projectId, view, setView }: RunsToolbarProps) {
  return (
    <div className="flex items-start gap-2">
      <Segmented
        label="Show"
        options={SCOPES}
        value={view.scope}
        onChange={(scope) => setView({ scope })}
      />
      <FilterBar
        searchable
        projectId={projectId}
        value={view.filter}
        onChange={(filter) => setView({ filter })}
        className="flex-1"
      />
      <TimeRangePicker value={view.range} onChange={(range) => setView({ range, bucket: null })} />
      <Tooltip content={view.live ? "Stop following new runs" : "Follow new runs"}>
        <Button
          aria-pressed={view.live}
          onClick={() => setView({ live: !view.live }, { history: "replace" })}
          className={cn(!view.live && "text-muted-foreground")}
        >
          <span
            className={cn(
              "size-2 rounded-full",
              view.live ? "bg-success ring-3 ring-success/20" : "border border-current",
            )}
          />
          Live
        </Button>
      </Tooltip>
    </div>
  );
}
