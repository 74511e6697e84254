import Link from "next/link";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ErrorState } from "@/components/ui/error-state";
import { Skeleton } from "@/components/ui/skeleton";
import { StaleNotice } from "@/components/ui/stale-notice";
import type { OnlineEvaluator } from "@/lib/features/evaluators/schema";
import { queuePath } from "@/lib/features/review/paths";
import { printFilter } from "@/lib/query/filters/print";
import { compare } from "@/lib/query/filters/tree";
import { AgreementCard } from "./agreement-card";
import { CasesCard } from "./cases-card";
import { ConfusionMatrix } from "./confusion-matrix";
import { CorrectedCard } from "./corrected-card";
import { SampleButton } from "./sample-button";
import { CASES_PER_PAGE, useReport, useReportView } from "./use-report";

interface KeyReportProps {
  evaluator: OnlineEvaluator;
  scoreKey: string;
}

export function KeyReport({ evaluator, scoreKey }: KeyReportProps) {
  const [{ list, given, reference }] = useReportView();
  const [limit, setLimit] = useState(CASES_PER_PAGE);
  const query = useReport(evaluator, scoreKey, { list, given, reference, limit });
  const { data: report, error } = query;
  if (!report) {
    if (error) return <ErrorState error={error} onRetry={query.refetch} />;
    return ["figures", "cases"].map((key) => <Skeleton key={key} className="h-56 rounded-lg" />);
  }
  const { projectId } = evaluator;
  const { hasNumbers, withPeople, output } = report;
  const noun = evaluator.type === "judge" ? "judge" : "evaluator";
  const scope = evaluator.scope === "runs" ? "runs" : "traces";
  const filter = hasNumbers ? "" : printFilter(compare("eq", "feedback_key", scoreKey));
  const hasMatrix = !!withPeople.confusion?.length;
  return (
    <>
      <StaleNotice error={error} />
      <div className="grid gap-3 min-[1100px]:grid-cols-2">
        <div className={hasMatrix ? "flex min-w-0 flex-col gap-3 *:grow" : "contents"}>
          <AgreementCard report={report} noun={noun}>
            {report.waitingIn ? (
              <Button asChild needs="editor" size="sm" variant="primary">
                <Link href={queuePath(report.waitingIn)}>Go on labelling</Link>
              </Button>
            ) : (
              <SampleButton
                variant="primary"
                sample={{
                  projectId,
                  keys: [scoreKey],
                  having: hasNumbers ? scoreKey : null,
                  selection: { scope, filter },
                }}
              >
                Start a review queue
              </SampleButton>
            )}
          </AgreementCard>
          {hasNumbers && (
            <CorrectedCard
              {...{ projectId, scoreKey, noun }}
              selection={{ scope, filter }}
              isBoolean={output?.type === "boolean"}
            />
          )}
        </div>
        {hasMatrix && <ConfusionMatrix report={report} noun={noun} />}
      </div>
      {report.counts.all > 0 && (
        <CasesCard
          {...{ evaluator, report, noun }}
          isStale={query.isPlaceholderData}
          onMore={() => setLimit(limit + 5 * CASES_PER_PAGE)}
        />
      )}
    </>
  );
}
