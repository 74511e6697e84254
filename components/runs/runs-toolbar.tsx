import { FilterBar } from "@/components/filters/filter-bar";
import { SCOPES } from "@/components/format/scope";
import { TimeRangePicker } from "@/components/time/time-range-picker";
import { Segmented } from "@/components/ui/segmented";
import { SavedViews } from "@/components/views/saved-views";
import { LiveSwitch } from "./live-switch";
import type { SetView, View } from "./use-view";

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
      <SavedViews {...{ projectId, view, setView }} />
      <TimeRangePicker value={view.range} onChange={(range) => setView({ range, bucket: null })} />
      <LiveSwitch live={view.live} onChange={(live) => setView({ live }, { history: "replace" })} />
    </div>
  );
}
