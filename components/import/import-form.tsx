import { Info, TriangleAlert } from "lucide-react";
import { type FormEvent, useState } from "react";
import { countOf } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { FieldError } from "@/components/ui/field";
import { SheetBody, SheetFooter } from "@/components/ui/sheet";
import { TextField } from "@/components/ui/text-field";
import { tidyName } from "@/lib/base/text";
import { projectNameSchema } from "@/lib/query/projects/schema";
import type { ImportOptions } from "@/lib/wire/import/options";
import { planImport } from "@/lib/wire/import/plan";
import type { ImportReport } from "@/lib/wire/import/report";
import type { Survey } from "@/lib/wire/import/survey";
import { ChosenFile } from "./chosen-file";
import { ColumnTable } from "./column-table";
import { ImportProgress } from "./import-progress";
import { ImportQuestion, questionIn } from "./import-question";
import { ReadingOptions } from "./reading-options";
import { useSend, useSurvey } from "./use-import";

interface ImportFormProps {
  file: File;
  /** Without it, the user names the project. */
  projectId?: string;
  options: ImportOptions;
  setOptions: (options: ImportOptions) => void;
  suggestedProject: string;
  onBack: () => void;
  onDone: (report: ImportReport) => void;
}

const STAGES = { reading: "Checking", storing: "Storing" };

const contentsOf = ({ counts, columns }: Survey) => [
  counts.row > 0 && `${countOf(counts.row, "row")} in ${countOf(columns.length, "column")}`,
  counts.run > 0 && countOf(counts.run, "run record"),
  counts.span > 0 && countOf(counts.span, "span"),
  counts.score > 0 && countOf(counts.score, "score"),
  counts.composite > 0 && countOf(counts.composite, "composite"),
  counts.attachment > 0 && countOf(counts.attachment, "attachment"),
  counts.unreadable > 0 && `${countOf(counts.unreadable, "row")} that will be left out`,
];

export function ImportForm({
  file,
  projectId,
  options,
  setOptions,
  suggestedProject,
  onBack,
  onDone,
}: ImportFormProps) {
  const [project, setProject] = useState(suggestedProject);
  const { survey, error, share } = useSurvey(file, options);
  const send = useSend(file, onDone);
  // A question was about the import as it then stood.
  function change(changes: Partial<ImportOptions>) {
    send.reset();
    setOptions({ ...options, ...changes });
  }
  const plan = survey && planImport(survey, options);
  const problems = error ? [error.message] : (plan?.problems.map(({ message }) => message) ?? []);
  const leftOut = survey?.unreadable.map(
    ({ line, reason }) => `Line ${line} is left out. ${reason}`,
  );
  const target = projectId ? { project_id: projectId } : { project: tidyName(project) };
  const nameError =
    !projectId && projectNameSchema.safeParse(target.project).error?.issues[0]?.message;
  const question = questionIn(send.error);
  const isReady = !!plan && problems.length === 0 && !nameError;

  function submit(event: FormEvent) {
    event.preventDefault();
    if (isReady) send.mutate({ ...options, ...target });
  }

  return (
    <form onSubmit={submit} className="flex min-h-0 flex-1 flex-col">
      <SheetBody>
        <fieldset disabled={send.isPending} className="flex min-w-0 flex-col gap-4">
          <ChosenFile {...{ file, onBack }} contents={survey ? contentsOf(survey) : []} />
          {!projectId && (
            <TextField
              label="Project"
              hint="It is created if no project has this name."
              error={nameError || undefined}
              value={project}
              onChange={(name) => {
                send.reset();
                setProject(name);
              }}
            />
          )}
          {problems.length > 0 && (
            <div
              role="alert"
              className="flex gap-2.5 rounded-lg border border-danger/25 bg-danger-soft px-3.5 py-2.5 text-danger"
            >
              <TriangleAlert className="mt-0.5" />
              <div className="wrap-anywhere flex flex-col gap-1">
                {problems.slice(0, 5).map((problem) => (
                  <p key={problem}>{problem}</p>
                ))}
              </div>
            </div>
          )}
          {(error ||
            !survey ||
            survey.counts.run + survey.counts.span + survey.counts.score === 0 ||
            survey.counts.row > 0) && (
            <ReadingOptions
              file={file}
              options={options}
              doubts={plan?.problems ?? []}
              onChange={change}
            />
          )}
          {!survey && !error && <ImportProgress label="Reading" share={share} />}
          <ul className="flex flex-col gap-1 text-muted-foreground text-xs empty:hidden">
            {[...(plan?.notes ?? []), ...(leftOut ?? [])].map((note) => (
              <li key={note} className="wrap-anywhere flex gap-2">
                <Info className="mt-px" /> {note}
              </li>
            ))}
          </ul>
          {survey && plan && plan.columns.length > 0 && (
            <ColumnTable
              plan={plan}
              facts={survey.columns}
              onChoose={(name, role) =>
                change({ column: [...new Map([...options.column, [name, role]])] })
              }
            />
          )}
        </fieldset>
      </SheetBody>
      {question && (
        <ImportQuestion
          {...question}
          onAnswer={(answer) => send.variables && send.mutate({ ...send.variables, ...answer })}
        />
      )}
      <SheetFooter>
        {send.isPending ? (
          <>
            <ImportProgress
              label={send.progress ? STAGES[send.progress.stage] : "Sending"}
              share={send.progress?.share ?? 0}
            />
            <Button onClick={send.stop}>Stop</Button>
          </>
        ) : (
          <div className="flex-1">
            <FieldError>{question ? undefined : send.error?.message}</FieldError>
          </div>
        )}
        <Button type="submit" variant="primary" disabled={!isReady} loading={send.isPending}>
          {survey?.counts.row && !survey.counts.run
            ? `Import ${countOf(survey.counts.row, "row")}`
            : "Import"}
        </Button>
      </SheetFooter>
    </form>
  );
}
