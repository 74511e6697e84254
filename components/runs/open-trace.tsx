import { useState } from "react";
import { TracePanel } from "@/components/trace/deferred-panel";
import type { RunList } from "./use-runs";
import type { SetView } from "./use-view";

interface OpenTraceProps {
  runId: string;
  list: RunList;
  setView: SetView;
}

export function OpenTrace({ runId, list: { runs, query }, setView }: OpenTraceProps) {
  // Stepping goes on from the last row opened, though the viewer may since have moved to one of
  // its children, or corrected a score so that it left the list.
  const [row, setRow] = useState<{ id: string; position: number }>();
  const position = runs.findIndex(({ id }) => id === runId);
  if (position >= 0 && (row?.id !== runId || row.position !== position)) {
    setRow({ id: runId, position });
  }
  const listed = runs.findIndex(({ id }) => id === row?.id);
  const before = row && runs[(listed < 0 ? row.position : listed) - 1];
  const after = row && (listed < 0 ? row.position : listed + 1);

  const open = (run?: string) => run && setView({ run }, { history: "replace" });

  async function next(position: number) {
    const loaded = runs[position];
    open((loaded ?? (await query.fetchNextPage()).data?.pages.at(-1)?.runs[0])?.id);
  }

  const hasNext = after !== undefined && (after < runs.length || query.hasNextPage);
  return (
    <TracePanel
      runId={runId}
      onOpenRun={open}
      onClose={() => setView({ run: null })}
      onPrevious={before && (() => open(before.id))}
      onNext={hasNext ? () => next(after) : undefined}
    />
  );
}
