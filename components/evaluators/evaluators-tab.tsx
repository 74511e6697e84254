"use client";

import { Plus, Scale } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { countOf } from "@/components/format/numbers";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { ErrorState } from "@/components/ui/error-state";
import { StaleNotice } from "@/components/ui/stale-notice";
import { TableFrame } from "@/components/ui/table";
import { AddEvaluatorPanel, EditEvaluatorPanel } from "./evaluator-panels";
import { EvaluatorTable } from "./evaluator-table";
import { KIND_NAMES } from "./kinds";
import { useEvaluators } from "./use-evaluators";

const PARAMS = { add: parseAsStringLiteral(["choose", ...KIND_NAMES]), edit: parseAsString };

export function EvaluatorsTab({ projectId }: { projectId: string }) {
  const [{ add, edit }, setParams] = useQueryStates(PARAMS);
  const close = () => void setParams(null);
  const { data: evaluators, error, isLoadingError, refetch } = useEvaluators(projectId);
  const edited = evaluators?.find(({ id }) => id === edit);

  return (
    <div className="flex min-h-0 flex-col gap-3 px-5 py-4">
      <div className="flex items-center justify-between gap-4">
        <p className="text-muted-foreground">
          Each evaluator attaches its score to runs as feedback, which you can filter, sort and
          chart.
        </p>
        <Button
          variant="primary"
          aria-label="Add Evaluator"
          onClick={() => setParams({ add: "choose" })}
        >
          <Plus /> Evaluator
        </Button>
      </div>
      <TableFrame>
        {isLoadingError ? (
          <ErrorState title="Evaluators could not be loaded" error={error} onRetry={refetch} />
        ) : evaluators?.length === 0 ? (
          <EmptyState
            icon={<Scale />}
            title="No evaluators yet"
            description="Weigh several feedback scores into one number. It applies at once to every run that has them, past runs included."
          >
            <Button onClick={() => setParams({ add: "composite" })}>
              Create a composite score
            </Button>
          </EmptyState>
        ) : (
          <EvaluatorTable evaluators={evaluators} onEdit={(id) => setParams({ edit: id })} />
        )}
      </TableFrame>
      {!!evaluators?.length && (
        <p className="flex justify-between text-muted-foreground">
          {countOf(evaluators.length, "evaluator")} in total
          <StaleNotice error={error} />
        </p>
      )}
      {add && (
        <AddEvaluatorPanel
          projectId={projectId}
          step={add}
          onStep={(step) => setParams({ add: step })}
          onClose={close}
        />
      )}
      {edited && !add && <EditEvaluatorPanel key={edited.id} evaluator={edited} onClose={close} />}
    </div>
  );
}
