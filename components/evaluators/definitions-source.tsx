import Link from "next/link";
import { toast } from "sonner";
import { scoreExperimentAction } from "@/app/projects/[id]/evaluators/online-actions";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { datasetPath } from "@/lib/query/datasets/paths";
import type { Standing } from "@/lib/query/datasets/standing";
import { projectPath } from "@/lib/query/projects/paths";

const LINK = "text-foreground underline underline-offset-2";

export const lenderPath = (lenderId: string) => `${projectPath(lenderId)}/evaluators`;

export function DefinitionsSource({ dataset, lender }: Standing) {
  return lender ? (
    <>
      The dataset borrows these from the project{" "}
      <Link href={lenderPath(lender.id)} className={LINK}>
        {lender.name}
      </Link>
      . An edit here changes that project's scores too.
    </>
  ) : (
    <>
      These belong to the dataset{" "}
      <Link href={datasetPath(dataset.id)} className={LINK}>
        {dataset.name}
      </Link>
      , and score all its experiments alike.
    </>
  );
}

/** For an experiment that ran before an evaluator was added or borrowed. */
export function ScoreExperiment({ experimentId }: { experimentId: string }) {
  const score = useAction(scoreExperimentAction, {
    onSuccess: () => toast.success("Any runs that were missed are now queued."),
  });
  return (
    <Button
      needs="editor"
      title="Runs each evaluator on the runs of this experiment that it has not had yet."
      loading={score.isPending}
      onClick={() => score.mutate(experimentId)}
    >
      Score missed runs
    </Button>
  );
}
