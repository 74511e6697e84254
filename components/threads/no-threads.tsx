import { MessagesSquare, SearchX } from "lucide-react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import type { SetThreadView, ThreadView } from "./use-threads";

const Name = ({ children }: { children: string }) => (
  <code className="whitespace-nowrap rounded bg-muted px-1 py-px font-mono text-foreground text-xs">
    {children}
  </code>
);

export function NoThreads({ view, setView }: { view: ThreadView; setView: SetThreadView }) {
  const limited = view.range !== "all";
  if (view.filter || limited) {
    return (
      <EmptyState
        icon={<SearchX />}
        title={view.filter ? "No thread has a turn that matches" : "No threads in this time range"}
      >
        {limited && <Button onClick={() => setView({ range: null })}>Show all time</Button>}
        {view.filter && <Button onClick={() => setView({ filter: null })}>Clear filter</Button>}
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={<MessagesSquare />}
      title="No threads yet"
      description={
        <>
          A thread is a conversation, with one trace for each turn. Give its traces the same{" "}
          <Name>thread_id</Name> in their root run's metadata. With OpenTelemetry, set{" "}
          <Name>gen_ai.conversation.id</Name> or <Name>session.id</Name> on the root span.
        </>
      }
    />
  );
}
