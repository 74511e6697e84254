import { notFound, redirect } from "next/navigation";
import { RunsTab } from "@/components/runs/runs-tab";
import { datasetPath } from "@/lib/query/datasets/paths";
import { findProject } from "@/lib/query/projects/read";
import { listRuns } from "@/lib/query/runs/list";
import { runPageSchema } from "@/lib/query/selection/schema";

export default async function RunsPage({ params }: { params: Promise<{ id: string }> }) {
  const { id, name, kind } = (await findProject((await params).id)) ?? notFound();
  if (kind === "dataset") redirect(datasetPath(id));
  const { runs } = await listRuns(runPageSchema.parse({ projectId: id, scope: "runs", limit: 1 }));
  return <RunsTab key={id} projectId={id} projectName={name} hadRuns={runs.length > 0} />;
}
