import { SearchX } from "lucide-react";
import { nounOf } from "@/components/format/scope";
import { describeRange } from "@/components/time/describe-range";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { SetView, View } from "./use-view";

export function NoMatches({ view, setView }: { view: View; setView: SetView }) {
  const { scope, range, filter } = view;
  const limited = range !== "all";
  return (
    <EmptyState
      icon={<SearchX />}
      title={`No ${nounOf(scope)}s ${filter ? "match this filter" : "in this time range"}`}
      description={limited && `The list is limited to: ${describeRange(range)}.`}
    >
      {limited && (
        <Button onClick={() => setView({ range: "all", bucket: null })}>Show all time</Button>
      )}
      {filter && scope === "traces" && (
        <Button onClick={() => setView({ scope: "runs" })}>Search all runs</Button>
      )}
      {filter && <Button onClick={() => setView({ filter: null })}>Clear filter</Button>}
    </EmptyState>
  );
}
