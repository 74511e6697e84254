import { CompositeBreakdown } from "@/components/feedback/composite-breakdown";
import { FeedbackSection } from "@/components/feedback/feedback-section";
import { LongText } from "@/components/payload/reveal";
import { CopyButton } from "@/components/ui/copy-button";
import type { RunDetail } from "@/lib/query/runs/replies";
import { Attachments } from "./attachments";
import { OfferedTools } from "./offered-tools";
import { PayloadSection } from "./payload-section";
import { ReferenceSection } from "./reference-section";
import { RunContext } from "./run-context";
import { Section } from "./section";

interface RunViewProps {
  run: RunDetail;
  onOpenRun: (runId: string) => void;
}

export function RunError({ error }: { error: string | null }) {
  if (!error) return null;
  return (
    <Section title="Error" actions={<CopyButton text={error} label="Copy error" />}>
      <div className="rounded-lg border border-danger/25 bg-danger-soft px-3.5 py-2.5 font-mono text-danger text-xs/5">
        <LongText text={error} />
      </div>
    </Section>
  );
}

export function RunView({ run, onOpenRun }: RunViewProps) {
  const noOutput = run.status === "pending" ? "Waiting for the run to finish…" : "No output.";
  return (
    <div className="@container min-h-0 flex-1 overflow-y-auto">
      <div className="grid min-h-full @3xl:grid-cols-[minmax(0,1fr)_22rem] grid-cols-1 @3xl:content-stretch content-start">
        <div className="flex flex-col gap-4 px-5 pt-3 pb-5">
          <RunError error={run.error} />
          <PayloadSection
            title="Input"
            run={run}
            side="inputs"
            absent="No input."
            onOpenRun={onOpenRun}
          />
          <PayloadSection
            title="Output"
            run={run}
            side="outputs"
            absent={noOutput}
            onOpenRun={onOpenRun}
          />
          {run.example && <ReferenceSection example={run.example} />}
          {run.runType === "llm" && <OfferedTools run={run} />}
          <Attachments attachments={run.attachments} />
        </div>
        <div className="flex flex-col gap-4 border-t @3xl:border-t-0 @3xl:border-l @3xl:px-4 px-5 pt-3 pb-5">
          {run.composites.length > 0 && (
            <Section title="Composite scores">
              {run.composites.map((composite) => (
                <CompositeBreakdown key={composite.id} composite={composite} run={run} />
              ))}
            </Section>
          )}
          <FeedbackSection run={run} />
          <RunContext run={run} />
        </div>
      </div>
    </div>
  );
}
