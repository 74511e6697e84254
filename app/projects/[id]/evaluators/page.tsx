import { notFound, redirect } from "next/navigation";
import { EvaluatorsTab } from "@/components/evaluators/evaluators-tab";
import { standingOf } from "@/lib/query/datasets/standing";
import { projectPath } from "@/lib/query/projects/paths";
import { findProject } from "@/lib/query/projects/read";
import { projectToTry } from "@/lib/query/projects/scorer";

export const metadata = { title: "Evaluators" };

interface Props {
  params: Promise<{ id: string }>;
  searchParams: Promise<Record<string, string>>;
}

export default async function Page({ params, searchParams }: Props) {
  const project = (await findProject((await params).id)) ?? notFound();
  const standing = await standingOf(project);
  // A dataset has no runs, so its newest experiment gives the forms their keys and previews.
  const shown = await projectToTry(project.id);
  if (shown !== project.id) {
    const query = new URLSearchParams(await searchParams);
    redirect(`${projectPath(shown)}/evaluators${query.size > 0 ? `?${query}` : ""}`);
  }
  return <EvaluatorsTab projectId={project.id} standing={standing} />;
}
