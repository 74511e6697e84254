import { FileUp } from "lucide-react";
import { type DragEvent, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";

const KINDS = [
  ["A table", "CSV, JSON or JSONL, with a row for each trace and a column for each score."],
  ["Another tool's file", "From LangSmith, Langfuse, promptfoo, DeepEval or an OTLP exporter."],
  ["A Steelyard export", "JSONL brings back runs, feedback, attachments and composites."],
];

interface FileDropProps {
  onFile: (file: File) => void;
  description?: string;
  /** The files that it takes, each with a sentence. */
  kinds?: string[][];
}

export function FileDrop({
  onFile,
  description = "You will see how it is read before anything is stored. An import can be undone.",
  kinds = KINDS,
}: FileDropProps) {
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  const take = (files: FileList | null) => files?.[0] && onFile(files[0]);
  const drag = (isOver: boolean) => (event: DragEvent) => {
    event.preventDefault();
    setOver(isOver);
    if (event.type === "drop") take(event.dataTransfer.files);
  };
  return (
    <>
      <section
        aria-label="File"
        onDragOver={drag(true)}
        onDragLeave={drag(false)}
        onDrop={drag(false)}
        className={cn(
          "rounded-lg border border-border-strong border-dashed transition-colors",
          over && "border-accent bg-accent-soft/50",
        )}
      >
        <EmptyState icon={<FileUp />} title="Drop a file here" description={description}>
          <Button data-autofocus variant="primary" onClick={() => input.current?.click()}>
            Choose a file
          </Button>
        </EmptyState>
        <input
          ref={input}
          hidden
          type="file"
          accept=".csv,.tsv,.txt,.json,.jsonl,.ndjson"
          onChange={(event) => take(event.target.files)}
        />
      </section>
      <dl className="mt-5 grid auto-cols-fr grid-flow-col gap-5 px-1">
        {kinds.map(([kind, description]) => (
          <div key={kind}>
            <dt className="font-medium">{kind}</dt>
            <dd className="mt-0.5 text-muted-foreground text-xs">{description}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
