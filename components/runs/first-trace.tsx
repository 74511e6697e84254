import { Radio } from "lucide-react";
import { ImportButton } from "@/components/import/import-button";
import { SetupGuide } from "@/components/projects/setup-guide";
import { EmptyState } from "@/components/ui/empty-state";

export function FirstTrace({ projectName }: { projectName: string }) {
  return (
    <div className="mx-auto w-full max-w-2xl px-4 pb-12">
      <EmptyState
        icon={<Radio className="animate-pulse text-accent" />}
        title="Waiting for the first trace"
        description="This page turns into the list of traces as soon as one arrives."
        className="pt-10 pb-8"
      >
        <ImportButton>Import a file</ImportButton>
      </EmptyState>
      <SetupGuide projectName={projectName} />
    </div>
  );
}
