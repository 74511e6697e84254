import { FileUp, FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { ImportButton } from "@/components/import/import-button";
import { SetupGuide } from "./setup-guide";

export function Welcome({ sampleButton }: { sampleButton: ReactNode }) {
  return (
    <div className="mx-auto flex w-full max-w-190 flex-col gap-7 px-5 py-9">
      <div>
        <h2 className="font-semibold text-xl tracking-tight">Send your first trace</h2>
        <p className="mt-1 text-muted-foreground">
          Steelyard weighs the scores of each trace into one number, and shows you the traces behind
          a drop.
        </p>
      </div>
      <div className="flex items-center gap-3.5 rounded-lg border border-accent/25 bg-accent-soft/50 px-4 py-3.5">
        <FlaskConical className="size-5 text-accent" />
        <div className="flex-1">
          <p className="font-medium">Look around first</p>
          <p className="text-muted-foreground text-xs">
            A month of synthetic, scored support-bot traces, with one bad release.
          </p>
        </div>
        {sampleButton}
      </div>
      <div className="-mt-4 flex items-center gap-3.5 rounded-lg border px-4 py-3.5">
        <FileUp className="size-5 text-muted-foreground" />
        <div className="flex-1">
          <p className="font-medium">Bring scores that you already have</p>
          <p className="text-muted-foreground text-xs">
            A CSV or JSON table of results, or an export from LangSmith.
          </p>
        </div>
        <ImportButton>Import a file</ImportButton>
      </div>
      <SetupGuide />
    </div>
  );
}
