import { ExternalLink } from "lucide-react";
import { AddToDataset } from "@/components/datasets/add-to-dataset";
import { LongText } from "@/components/payload/reveal";
import { useRun, useTrace } from "@/components/trace/use-trace";
import { Button } from "@/components/ui/button";
import { KeyLabel } from "@/components/ui/key-chip";
import type { AnswerForm, Criterion, Step } from "@/lib/features/review/schema";
import { runPath } from "@/lib/query/projects/paths";
import { describeAnswer } from "./answers";
import { Kbd } from "./kbd";

interface LastStepProps {
  step: Step;
  criteria: Criterion[];
  onUndo: () => void;
}

const isScoreOf = (key: string, record: { key: string; source: string }) =>
  record.key === key && record.source !== "app";

interface ScoresProps {
  runId: string;
  scoreKey: string;
  form?: AnswerForm;
}

function Scores({ runId, scoreKey, form }: ScoresProps) {
  const records = useRun(runId).data?.feedback.filter((record) => isScoreOf(scoreKey, record));
  return records?.map(({ id, author, score, value, comment }) => (
    <div key={id} className="rounded-md bg-muted px-2.5 py-1.5 text-muted-foreground">
      <p className="flex justify-between gap-3">
        <span className="truncate">{author?.name ?? "Scored"}</span>
        <b className="truncate font-semibold text-foreground">
          {value ?? describeAnswer(form, { score: score ?? undefined })}
        </b>
      </p>
      {comment && <LongText text={comment} length={200} />}
    </div>
  ));
}

const CHILDREN_SHOWN = 3;

/** Where the item's own run has no score, its label went beside those of its children. */
function ChildScores({ runId, ...props }: ScoresProps) {
  return useTrace(runId)
    .data?.runs.filter(
      ({ id, scores }) => id !== runId && scores.some(({ key }) => key === props.scoreKey),
    )
    .slice(0, CHILDREN_SHOWN)
    .map(({ id }) => <Scores key={id} runId={id} {...props} />);
}

/** The item before this one. Only now, with the label given, does it show what evaluators said. */
export function LastStep({ step, criteria, onUndo }: LastStepProps) {
  const run = useRun(step.runId).data;
  const isLabel = step.kind === "label";
  const formOf = (key: string) => criteria.find((one) => one.key === key)?.form;
  const isScored = (key: string) => run?.feedback.some((record) => isScoreOf(key, record));
  return (
    <section aria-label="Previous item" className="flex flex-col gap-2 border-t pt-3">
      <div className="flex items-center gap-1">
        <h2 className="mr-auto font-medium text-muted-foreground">
          {isLabel ? "Previous item" : "Previous item skipped"}
        </h2>
        {run && isLabel && (
          <Button asChild size="sm" variant="ghost">
            <a href={runPath(run.projectId, run.id)} target="_blank" rel="noreferrer">
              Trace <ExternalLink />
            </a>
          </Button>
        )}
        <Button size="sm" aria-keyshortcuts="u" onClick={onUndo}>
          Undo <Kbd>U</Kbd>
        </Button>
      </div>
      {step.answers.map(({ key, ...value }) => (
        <div key={key} className="flex flex-col gap-1 text-xs">
          <div className="flex justify-between gap-3">
            <KeyLabel name={key} />
            <span className="max-w-1/2 shrink-0 truncate">
              You: <b className="font-semibold">{describeAnswer(formOf(key), value)}</b>
            </span>
          </div>
          {isScored(key) ? (
            <Scores runId={step.runId} scoreKey={key} form={formOf(key)} />
          ) : (
            run?.parentId === null && (
              <ChildScores key={step.runId} runId={step.runId} scoreKey={key} form={formOf(key)} />
            )
          )}
        </div>
      ))}
      {isLabel && (
        <AddToDataset
          variant="ghost"
          className="self-center"
          runs={{
            runIds: [step.runId],
            note: step.note || step.answers.find(({ text }) => text)?.text,
          }}
        >
          Add previous item to dataset
        </AddToDataset>
      )}
    </section>
  );
}
