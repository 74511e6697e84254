import { CircleCheck, Inbox, Users } from "lucide-react";
import { parseAsBoolean, useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { countOf, formatCount } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { Notice } from "@/components/ui/notice";
import { ProgressBar } from "@/components/ui/progress-bar";
import { Skeleton } from "@/components/ui/skeleton";
import type { QueueView, Standing } from "@/lib/features/review/schema";
import { Conversation, Preload, useWholeRun } from "./conversation";
import { LastStep } from "./last-step";
import { RubricForm } from "./rubric-form";
import { useHotkeys } from "./use-hotkeys";
import { type Review, useReview } from "./use-review";

function Tally({ standing: { labelled, skipped, left } }: { standing: Standing }) {
  return (
    <div className="flex flex-col gap-1.5">
      <p role="status" aria-label="Progress" className="flex justify-between text-xs tabular-nums">
        <span className="font-medium">
          {formatCount(labelled)} labelled by you
          {skipped > 0 && `, ${formatCount(skipped)} skipped`}
        </span>{" "}
        <span className="text-muted-foreground">{formatCount(left)} left</span>
      </p>
      <div className="flex">
        <ProgressBar label="Labelled by you" share={labelled / (labelled + skipped + left || 1)} />
      </div>
    </div>
  );
}

function Item({ runId, queue, review }: { runId: string; queue: QueueView; review: Review }) {
  return (
    <RubricForm
      runId={runId}
      criteria={queue.criteria}
      earlier={review.undone?.runId === runId ? review.undone : undefined}
      isReady={useWholeRun(runId)}
      onFinish={(step) => review.take({ ...step, runId })}
    />
  );
}

interface ScreenProps {
  queue: QueueView;
  /** A way to add runs, for a queue that has run out. */
  addRuns: ReactNode;
}

function NoItem({ queue, addRuns, review }: ScreenProps & { review: Review }) {
  const { standing, failure } = review;
  if (failure)
    return (
      <ErrorState
        title="The next item could not be loaded"
        error={failure.error}
        onRetry={review.retry}
      />
    );
  if (!standing || (standing.left > 0 && !review.isSettled))
    return <Skeleton className="m-5 h-32" />;
  const { items, left, skipped } = standing;
  const coming = queue.rule
    ? "Its rule adds new runs as they arrive."
    : "Add runs here, from the Runs tab or with an SDK.";
  const said =
    left > 0
      ? {
          icon: <Users />,
          title: "Others have the rest",
          description: `${countOf(left, "item")} will come to you if they leave.`,
        }
      : items === 0
        ? { icon: <Inbox />, title: "This queue is empty", description: coming }
        : {
            icon: <CircleCheck />,
            title: "Nothing is left for you",
            description: `${formatCount(standing.done)} of ${countOf(items, "item")} complete.`,
          };
  return (
    <EmptyState {...said} className="mt-[12vh]">
      {skipped > 0 && (
        <Button onClick={review.returnSkipped}>Review {formatCount(skipped)} skipped</Button>
      )}
      {addRuns}
    </EmptyState>
  );
}

export function ReviewScreen({ queue, addRuns }: ScreenProps) {
  const review = useReview(queue.id);
  const { standing, failure, last } = review;
  const [runId, ...next] = standing?.held ?? [];
  const [showsSteps, setShowsSteps] = useQueryState("runs", parseAsBoolean.withDefault(false));
  useHotkeys({ u: review.undo });
  return (
    <div className="flex min-h-0 flex-1">
      <section
        key={runId}
        aria-label="Conversation"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, also by keyboard
        tabIndex={0}
        data-run={runId}
        className="min-w-0 flex-1 overflow-y-auto"
      >
        {runId ? (
          <Conversation {...{ runId, showsSteps }} onShowSteps={setShowsSteps} />
        ) : (
          <NoItem {...{ queue, addRuns, review }} />
        )}
      </section>
      <section
        aria-label="Rubric"
        className="flex w-96 max-w-1/2 shrink-0 flex-col gap-3 overflow-y-auto border-l bg-subtle p-4 *:shrink-0"
      >
        {standing ? <Tally standing={standing} /> : <Skeleton className="h-7" />}
        {!!failure?.unsent && (
          <Notice role="alert">
            <p>
              <b className="font-semibold">{countOf(failure.unsent, "answer")} not yet sent.</b>{" "}
              This browser keeps trying, and loses nothing if you close it. {failure.error.message}
            </p>
          </Notice>
        )}
        {queue.instructions && (
          <p className="wrap-anywhere whitespace-pre-wrap">{queue.instructions}</p>
        )}
        {runId && (
          <Item key={`${runId} ${JSON.stringify(queue.criteria)}`} {...{ runId, queue, review }} />
        )}
        {last && (
          <LastStep key={last.id} step={last} criteria={queue.criteria} onUndo={review.undo} />
        )}
      </section>
      {next.map((id) => (
        <Preload key={id} runId={id} />
      ))}
    </div>
  );
}
