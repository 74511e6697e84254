import { useState } from "react";
import { FileDrop } from "@/components/import/file-drop";
import { Sheet, SheetBody } from "@/components/ui/sheet";
import { ImportExamplesForm } from "./import-form";

const KINDS = [
  [
    "A table",
    "CSV, JSON or JSONL, with a row for each example. You choose which columns are inputs and which the reference.",
  ],
  [
    "An export of examples",
    "Rows that have the id of an example here update it. The others are added.",
  ],
];

export function ImportExamplesSheet(props: { datasetId: string; onClose: () => void }) {
  const [file, setFile] = useState<File>();
  return (
    <Sheet title="Import examples" className="w-200" onClose={props.onClose}>
      {file ? (
        <ImportExamplesForm {...props} file={file} onBack={() => setFile(undefined)} />
      ) : (
        <SheetBody>
          <FileDrop
            kinds={KINDS}
            description="You will see how it is read before anything is stored."
            onFile={setFile}
          />
        </SheetBody>
      )}
    </Sheet>
  );
}
