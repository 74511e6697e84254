"use client";

import { Plus, Scale } from "lucide-react";
import Link from "next/link";
import { Needs } from "@/components/access/person";
import { countOf } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { deferred } from "@/components/ui/deferred";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { StaleNotice } from "@/components/ui/stale-notice";
import { TableFrame } from "@/components/ui/table";
import type { Standing } from "@/lib/query/datasets/standing";
import { DefinitionsSource, lenderPath, ScoreExperiment } from "./definitions-source";
import { EvaluatorNotices } from "./evaluator-notices";
import { EvaluatorTable } from "./evaluator-table";
import { RunningPanels } from "./running-panels";
import { useEvaluators } from "./use-evaluators";
import { usePanels } from "./use-panels";

const AddEvaluatorPanel = deferred(
  async () => (await import("./add-evaluator-panel")).AddEvaluatorPanel,
);

interface EvaluatorsTabProps {
  projectId: string;
  /** Set for a dataset or one of its experiments. */
  standing: Standing | null;
}

export function EvaluatorsTab({ projectId, standing }: EvaluatorsTabProps) {
  const lender = standing?.lender;
  const [{ add, from }, open] = usePanels();
  const close = () => void open(null);
  const { data, error, isLoadingError, refetch } = useEvaluators(projectId);
  const evaluators = lender ? data?.map((it) => ({ ...it, isBorrowed: true })) : data;
  const running = evaluators?.filter((evaluator) => evaluator.kind !== "composite");
  const copied = running?.find(({ id }) => id === from);
  // An experiment is never sampled, whatever rate the form holds.
  const rows = standing ? evaluators?.map((it) => ({ ...it, samplingRate: 1 })) : evaluators;
  const takenKeys = (evaluators ?? []).flatMap((it) =>
    it.kind === "composite" ? it.name : it.keys,
  );

  return (
    <div className="flex min-h-0 flex-col gap-3 px-5 py-4">
      <div className="flex flex-wrap items-center gap-2">
        <p className="wrap-anywhere min-w-48 flex-1 text-muted-foreground">
          {standing ? (
            <DefinitionsSource {...standing} />
          ) : (
            "Each evaluator attaches its score to runs as feedback, which you can filter, sort and chart."
          )}
        </p>
        {standing?.version != null && !!running?.length && (
          <ScoreExperiment experimentId={projectId} />
        )}
        {lender ? (
          <Button asChild>
            <Link href={lenderPath(lender.id)}>Open the project's evaluators</Link>
          </Button>
        ) : (
          <Button
            needs="editor"
            variant="primary"
            aria-label="Add Evaluator"
            onClick={() => open({ add: "choose" })}
          >
            <Plus /> Evaluator
          </Button>
        )}
      </div>
      {running?.map((evaluator) => (
        <EvaluatorNotices key={evaluator.id} evaluator={evaluator} />
      ))}
      <TableFrame>
        {isLoadingError ? (
          <ErrorState title="Evaluators could not be loaded" error={error} onRetry={refetch} />
        ) : evaluators?.length === 0 ? (
          <EmptyState
            icon={<Scale />}
            title="No evaluators yet"
            description="Score your runs with code or a model, then weigh those scores, and any that you send yourself, into one number."
          >
            {!lender && (
              <>
                <Button needs="editor" onClick={() => open({ add: "choose" })}>
                  Browse templates
                </Button>
                <Button needs="editor" onClick={() => open({ add: "composite" })}>
                  Create a composite score
                </Button>
              </>
            )}
          </EmptyState>
        ) : (
          <EvaluatorTable evaluators={rows} />
        )}
      </TableFrame>
      {!!evaluators?.length && (
        <p className="flex justify-between text-muted-foreground">
          {countOf(evaluators.length, "evaluator")} in total
          <StaleNotice error={error} />
        </p>
      )}
      {add && (evaluators || (!from && add !== "code")) && (
        <Needs atLeast="editor">
          <AddEvaluatorPanel
            projectId={projectId}
            step={add}
            copied={copied}
            takenKeys={takenKeys}
            onClose={close}
          />
        </Needs>
      )}
      {evaluators && <RunningPanels evaluators={evaluators} />}
    </div>
  );
}
