import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import { EvaluatorPage } from "@/components/agreement/evaluator-page";
import { evaluatorPath } from "@/components/evaluators/paths";
import { orNull } from "@/lib/base/errors";
import { getEvaluator } from "@/lib/features/evaluators/read";
import { findProject } from "@/lib/query/projects/read";

interface Props {
  params: Promise<{ id: string; evaluatorId: string }>;
}

const find = cache((id: string) => orNull(getEvaluator(id)));

export async function generateMetadata({ params }: Props) {
  return { title: (await find((await params).evaluatorId))?.name };
}

export default async function Page({ params }: Props) {
  const { id, evaluatorId } = await params;
  const evaluator = await find(evaluatorId);
  const project = await findProject(id);
  if (!evaluator || !project || evaluator.projectId !== (project.scoredBy ?? project.id))
    notFound();
  // A borrowed evaluator is checked and backfilled where it belongs.
  if (project.scoredBy !== project.datasetId)
    redirect(evaluatorPath(evaluator.projectId, evaluator.id));
  return <EvaluatorPage key={evaluator.id} initial={{ ...evaluator, projectId: project.id }} />;
}
