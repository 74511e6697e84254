import { useQueryClient } from "@tanstack/react-query";
import Link from "next/link";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Sheet, SheetBody, SheetFooter } from "@/components/ui/sheet";
import type { ImportReport } from "@/lib/import/report";
import { projectPath } from "@/lib/projects/paths";
import { FileDrop } from "./file-drop";
import { ImportForm } from "./import-form";
import { ImportResult } from "./import-result";

interface ImportSheetProps {
  /** Without it, the user names the project. */
  projectName?: string;
  onClose: () => void;
}

export function ImportSheet({ projectName, onClose }: ImportSheetProps) {
  const client = useQueryClient();
  const [file, setFile] = useState<File>();
  const [report, setReport] = useState<ImportReport>();
  // Further files go where the first went, unless the user says otherwise.
  const [lastProject, setLastProject] = useState<string>();

  function finish(done: ImportReport) {
    setReport(done);
    setFile(undefined);
    setLastProject(done.project.name);
    void client.invalidateQueries();
  }

  return (
    <Sheet
      title="Import traces"
      description={projectName && `Into ${projectName}`}
      className="w-200"
      onClose={onClose}
    >
      {file ? (
        <ImportForm
          file={file}
          fixedProject={projectName}
          suggestedProject={lastProject ?? file.name.replace(/\.\w+$/, "")}
          onBack={() => setFile(undefined)}
          onDone={finish}
        />
      ) : report ? (
        <>
          <SheetBody tabIndex={0}>
            <ImportResult report={report} />
          </SheetBody>
          <SheetFooter>
            <Button onClick={() => setReport(undefined)}>Import another file</Button>
            <Button autoFocus asChild variant="primary">
              <Link href={projectPath(report.project.id)}>View traces</Link>
            </Button>
          </SheetFooter>
        </>
      ) : (
        <SheetBody>
          <FileDrop onFile={setFile} />
        </SheetBody>
      )}
    </Sheet>
  );
}
