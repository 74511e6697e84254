import { useState } from "react";
import { toast } from "sonner";
import { useAction } from "@/components/data/use-action";
import { countOf, formatCount } from "@/components/format/numbers";
import { SheetForm } from "@/components/forms/sheet-form";
import { ChosenFile } from "@/components/import/chosen-file";
import { ReadingOptions } from "@/components/import/reading-options";
import { RoleTable } from "@/components/import/role-table";
import { FieldError } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { SheetBody } from "@/components/ui/sheet";
import { clip } from "@/lib/base/text";
import {
  EXAMPLE_ROLES,
  type ExampleImportOptions,
  type ExampleRole,
} from "@/lib/wire/examples/options";
import type { Row } from "@/lib/wire/examples/read-table";
import { textOf } from "@/lib/wire/import/entry";
import { formatOf } from "@/lib/wire/import/options";
import { sendExamples, usePreview } from "./use-import";

const LABELS: Record<ExampleRole, string> = {
  input: "Input",
  reference: "Reference answer",
  metadata: "Metadata",
  split: "Split",
  id: "Example's id",
  source: "Source run's id",
  skip: "Leave out",
};
const OPTIONS = EXAMPLE_ROLES.map((value) => ({ value, label: LABELS[value] }));
const LISTED = 5;

const firstValues = (rows: Row[], name: string) =>
  rows
    .slice(0, 100)
    .flatMap(({ cells }) => clip(textOf(cells.get(name) ?? ""), 100) || [])
    .slice(0, 3);

interface ImportFormProps {
  datasetId: string;
  file: File;
  onBack: () => void;
  onClose: () => void;
}

export function ImportExamplesForm({ datasetId, file, onBack, onClose }: ImportFormProps) {
  const [options, setOptions] = useState<ExampleImportOptions>({
    format: formatOf(file.name),
    encoding: "utf-8",
    column: [],
  });
  const { table, read, error } = usePreview(file, options);
  const send = useAction((chosen: ExampleImportOptions) => sendExamples(datasetId, file, chosen), {
    inlineError: true,
    onSuccess({ added, updated, unchanged }) {
      const description = `${formatCount(updated)} updated, ${formatCount(unchanged)} already there`;
      toast.success(
        `Added ${countOf(added, "example")}`,
        updated + unchanged > 0 ? { description } : {},
      );
      onClose();
    },
  });
  const { examples = [], refused = [], columns } = read ?? {};
  const problem =
    error?.message ??
    (table?.rows.length === 0
      ? "The file holds no examples."
      : read && !read.hasInput && "Choose the column that holds the input.");
  return (
    <SheetForm
      submitLabel={examples.length > 0 ? `Import ${countOf(examples.length, "example")}` : "Import"}
      pending={send.isPending}
      status={<FieldError>{problem || send.error?.message}</FieldError>}
      onSubmit={() => examples.length > 0 && send.mutate(options)}
      onClose={onClose}
    >
      <SheetBody className="flex flex-col gap-4 *:shrink-0">
        <ChosenFile
          {...{ file, onBack }}
          contents={[!!table && countOf(table.rows.length, "row")]}
        />
        <ReadingOptions
          {...{ file, options }}
          // Another layout may have other columns.
          onChange={(changes) => setOptions({ ...options, ...changes, column: [] })}
        />
        {refused.length > 0 && (
          <Notice className="gap-1">
            <p className="font-medium">{countOf(refused.length, "row")} will be left out.</p>
            {refused.slice(0, LISTED).map(({ line, reason }) => (
              <p key={line + reason}>
                Line {line}: {reason}
              </p>
            ))}
          </Notice>
        )}
        {!error && (
          <RoleTable
            columns={columns?.map((column) => ({
              ...column,
              values: firstValues(table?.rows ?? [], column.name),
            }))}
            options={OPTIONS}
            onChoose={(name, role) =>
              setOptions({ ...options, column: [...new Map([...options.column, [name, role]])] })
            }
          />
        )}
      </SheetBody>
    </SheetForm>
  );
}
