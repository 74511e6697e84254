import { FileText } from "lucide-react";
import { formatBytes } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";

interface ChosenFileProps {
  file: File;
  /** What was found in it. */
  contents: (string | false)[];
  onBack: () => void;
}

export function ChosenFile({ file, contents, onBack }: ChosenFileProps) {
  return (
    <div className="flex items-center gap-3 rounded-lg border bg-subtle px-3.5 py-2.5">
      <FileText className="size-5 text-muted-foreground" />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{file.name}</p>
        <p className="text-muted-foreground text-xs">
          {[formatBytes(file.size), ...contents].filter(Boolean).join(" · ")}
        </p>
      </div>
      <Button autoFocus size="sm" onClick={onBack}>
        Choose another
      </Button>
    </div>
  );
}
