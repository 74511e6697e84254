import { useId, useState } from "react";
import type { DraftProps } from "@/components/evaluators/form/draft";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { FieldError } from "@/components/ui/field";
import { Skeleton } from "@/components/ui/skeleton";
import { groupBy } from "@/lib/base/collections";
import { MOST_EXAMPLES } from "@/lib/features/evaluators/judge/schema";
import { formatWord } from "./figures";
import { CASES_PER_PAGE, useReport } from "./use-report";

interface ExampleFieldProps extends DraftProps {
  saved: { id: string; key: string };
}

/** Offers the saved examples, and the runs on which people disagree with the judge. */
export function ExampleField({ saved, draft, errors, onChange }: ExampleFieldProps) {
  const id = useId();
  const [limit, setLimit] = useState(CASES_PER_PAGE);
  const kept = useReport(saved, saved.key, { list: "examples", limit: MOST_EXAMPLES });
  const others = useReport(saved, saved.key, { list: "disagreements", limit });
  const found = [
    ...(kept.data?.cases ?? []),
    ...(others.data?.cases.filter((run) => run.teaches) ?? []),
  ];
  const offered = [...groupBy(found, ({ runId }) => runId).values()].flatMap(
    (same) => same[0] ?? [],
  );
  // Those that have been deleted, or have lost their label, give up their place at the next change.
  const chosen = draft.examples.filter((one) => offered.some(({ runId }) => runId === one));
  const isFull = chosen.length >= MOST_EXAMPLES;
  const error = errors.examples ?? (kept.error ?? others.error)?.message;
  const isLoading = kept.isPending || others.isPending;
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">Examples</legend>
      {isLoading && <Skeleton className="h-12 rounded-lg" />}
      {!isLoading && offered.length > 0 && (
        <ul className="relative max-h-56 divide-y overflow-y-auto rounded-lg border">
          {offered.map(({ runId, question, verdict, reasons }) => (
            <li key={runId} className="flex items-center gap-2.5 px-3 py-1.5">
              <Checkbox
                id={`${id}${runId}`}
                checked={chosen.includes(runId)}
                disabled={isFull && !chosen.includes(runId)}
                onCheckedChange={(checked) =>
                  onChange({
                    examples: checked ? [...chosen, runId] : chosen.filter((one) => one !== runId),
                  })
                }
              />
              <label htmlFor={`${id}${runId}`} className="min-w-0 flex-1 *:block *:truncate">
                <span>{question || runId}</span>
                <span className="text-muted-foreground text-xs">
                  {[verdict === null ? "Split" : formatWord(verdict), ...reasons].join(" · ")}
                </span>
              </label>
            </li>
          ))}
          {others.data && others.data.total > limit && (
            <li className="p-1.5 text-center">
              <Button size="sm" variant="ghost" onClick={() => setLimit(2 * limit)}>
                Load more
              </Button>
            </li>
          )}
        </ul>
      )}
      <FieldError>{error}</FieldError>
      <p className="text-muted-foreground text-xs">
        {offered.length > 0
          ? `The judge is shown up to ${MOST_EXAMPLES} of these with each call, with what people said and why. They no longer count toward its agreement.`
          : "Scores that people correct, or label otherwise, can be given to the judge here."}
      </p>
    </fieldset>
  );
}
