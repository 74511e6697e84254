import { notFound, redirect } from "next/navigation";
import { toUuid } from "@/lib/base/ids";
import { datasetPath, experimentsPath } from "@/lib/query/datasets/paths";
import { projectPath } from "@/lib/query/projects/paths";

/** The link that the SDKs print for one experiment, or for several. */
export default async function ExperimentLink({
  params,
  searchParams,
}: {
  params: Promise<{ id: string }>;
  searchParams: Promise<{ selectedSessions?: string | string[] }>;
}) {
  const id = toUuid((await params).id) ?? notFound();
  const selected = String((await searchParams).selectedSessions ?? "").split(/,|%2C/i);
  const [a, b] = selected.flatMap((text) => toUuid(text) ?? []);
  redirect(a && b ? experimentsPath(id, a, b) : a ? projectPath(a) : datasetPath(id));
}
